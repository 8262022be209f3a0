"""Reading typed English well enough to tell which question it is."""
