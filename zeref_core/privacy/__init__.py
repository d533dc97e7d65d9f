"""The privacy policy, and the one set of detectors behind the leak rules, their fixes and the write filter."""
