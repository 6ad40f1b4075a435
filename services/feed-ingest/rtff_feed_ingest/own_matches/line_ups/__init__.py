"""Line-ups as people paste them: `reader` finds the names, and `teams` makes a team of them."""
