"""The board on screen: a panel that takes input, a view that draws, and their parts."""
