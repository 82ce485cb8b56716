"""Stands before every route. One that is not listed here as public is for members alone."""

from aiohttp import web
from aiohttp.typedefs import Handler

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.hosting.admission import Admission, Policy
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.identity import Identities
from minesweeper_textual.hosting.web.pages import Pages
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import speaking
from minesweeper_textual.storage.errors import LimitError

PUBLIC_ROUTES = (
    "/health",
    "/assets/{path}",
    "/icon-{side}.png",
    "/manifest.json",
    "/win/{uid}{slash}",
    "/win/{uid}/replay.json",
    "/win/{uid}/replay.evf",
    "/win/{uid}/picture.png",
    "/position/{code}/picture.png",  # It draws only what its own address holds.
    "/my-games/{token}.db",  # Its token is the key, since the link may have been shown by SSH.
)
_LONGEST_CODE_SHOWN_AGAIN = 200


class Guard:
    def __init__(
        self, address: Address, admission: Admission, identities: Identities, pages: Pages
    ) -> None:
        self._admission, self._identities = admission, identities
        self._pages = pages
        public = set(PUBLIC_ROUTES)
        if admission.policy is Policy.SIGN_IN:  # Its figures are then for those who have signed in.
            public.remove("/health")
        self._public = public | {address.prefix + route for route in public}

    async def is_in(self, request: web.Request) -> bool:
        if self._admission.policy is Policy.SIGN_IN:
            return bool(self._identities.user(request))
        return await self._admission.admits(self._identities.key(request))

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        resource = request.match_info.route.resource
        if (resource and resource.canonical in self._public) or await self.is_in(request):
            return await handler(request)
        if self._admission.policy is Policy.SIGN_IN:
            raise web.HTTPForbidden(
                text="This game is served only through the sign-in proxy in its --trusted-proxy."
            )
        # The door gives the cookie, so that both requests of a double click come from one browser.
        key, host = self._identities.give_key(request), self._identities.host(request)
        if not (typed := request.query.get("invite", "").strip()):
            return await self._door(request)
        try:
            await self._admission.enter(key, host, typed)
        except InputError as error:
            if not await self.is_in(request):  # The first of them may have used up a link code.
                return await self._door(request, typed, error)
        return await handler(request)

    async def _door(
        self, request: web.Request, typed: str = "", error: InputError | None = None
    ) -> web.Response:
        """Its form asks for the same address again, with the code."""
        name = await self._admission.club_name()
        with speaking(self._pages.language_for(request)):
            fault = describe_error(error) if error else ""
        status = 429 if isinstance(error, LimitError) else 403
        if self._pages.position_preview(request) and not error:
            status = 200  # A chat shows no preview of a page that is refused.
        return self._pages.render(
            request,
            "door",
            status,
            club_name=name,
            fault=fault,
            typed=typed[:_LONGEST_CODE_SHOWN_AGAIN],
            kept=[each for each in request.query.items() if each[0] != "invite"],
        )
