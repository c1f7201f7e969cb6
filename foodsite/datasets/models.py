from django.db import models
from django.db.models import Q
from django.utils import timezone


class Job(models.Model):
    """Background work. The row is the truth; a broker's message is only a nudge."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    message = models.CharField(max_length=200, blank=True)
    error = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    attempts = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            # Imports and builds read and write the same rows, so they take turns.
            models.UniqueConstraint(
                fields=["state"], condition=Q(state="running"), name="one_running_job"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Build(models.Model):
    """One version of the precomputed arrays. The newest finished one is served."""

    folder = models.CharField(max_length=32, unique=True)
    started_at = models.DateTimeField()
    seconds = models.FloatField()
    code_version = models.CharField(max_length=32)
    last_interaction_id = models.BigIntegerField(default=0)
    statistics = models.JSONField(default=dict)

    class Meta:
        get_latest_by = "pk"

    def __str__(self) -> str:
        return f"Model {self.pk}"
