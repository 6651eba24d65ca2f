"""Getting photos in: the camera button, the viewfinder and hands-free."""
