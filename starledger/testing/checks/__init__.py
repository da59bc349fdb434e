"""The conformance suite's tests, a file for each subject."""
