"""What every scene is made of: controls, panels, marks and words."""
