"""Pure read models: what each viewer may know of a campaign."""
