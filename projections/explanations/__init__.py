"""The engine saying why: rules, options, checks and standings, all within the viewer's fog."""
