"""A campaign in words: the story, turn reports and notifications."""
