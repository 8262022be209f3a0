"""The rules of each mode, and who may do what. The terminal and Discord both call this."""
