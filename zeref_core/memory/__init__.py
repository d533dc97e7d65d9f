"""What the files mean: pure domain logic, shared by rules and operations."""
