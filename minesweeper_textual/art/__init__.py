"""The game's colours and vector drawings. Terminals, the page and the server all use them."""
