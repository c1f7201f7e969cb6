from django.dispatch import Signal

# Sent with `account` after its eaters or bars change. A receiver may return a note for the person.
household_changed = Signal()
