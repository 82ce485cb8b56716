"""What every screen and dialog is built on, and the dialogs that any of them may open."""
