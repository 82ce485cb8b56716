"""What can go wrong with the database."""

LOCKED = "is locked by another program"
UNREACHABLE = "cannot be reached"


class StorageError(Exception):
    """``cause`` names no file or address, so it is fit to show to a visitor."""

    def __init__(self, where: str, cause: str, detail: str = "", *, lasting: bool = False) -> None:
        super().__init__(f"The database {where} {cause}{f' ({detail})' if detail else ''}.")
        self.cause = cause
        self.lasting = lasting
        """Whether trying again could do harm, so that the file must be left alone."""

    @property
    def may_soon_pass(self) -> bool:
        return self.cause in (LOCKED, UNREACHABLE)
