"""The mathematics of labels, classes and lighter suggestions. No Django here."""
