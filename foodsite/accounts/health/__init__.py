"""From a person's body and conditions to their daily targets and barred foods. No Django."""
