"""The Space Fleet Builder: wandering nations harvest, build, trade and fight for a new home."""
