"""The jobs, other than imports and builds, that an administrator starts."""

from importlib import import_module
from typing import Any

from django.conf import settings

from foodsite.datasets import builds, jobs, removal
from foodsite.datasets.generation import Generation
from foodsite.datasets.importing import import_and_build
from foodsite.datasets.jobs import JobError, Progress
from foodsite.datasets.readers import cookbook
from foodsite.datasets.readers.base import Source
from foodsite.recipes.models import Dataset


@jobs.job("remove")
def remove_dataset(progress: Progress, dataset: str) -> dict[str, Any]:
    row = Dataset.objects.filter(key=dataset).first()
    counts = removal.remove(row, jobs.part(progress, 0, 0.6)) if row else {}
    return {"removed": counts, "model": builds.build(jobs.part(progress, 0.6, 1))}


@jobs.job("reload")
def reload_cookbook(progress: Progress) -> dict[str, Any]:
    result = import_and_build(progress, [str(cookbook.FOLDER)])
    Dataset.objects.filter(key=cookbook.SOURCE.key).update(enabled=True)
    return result


@jobs.job("tidy")
def discard_hidden_rows(progress: Progress) -> dict[str, Any]:
    """Clear what a cancelled import wrote. Jobs take turns, so no other import is under way."""
    for key, name in list(Dataset.objects.values_list("key", "name")):
        progress(0, f"Tidying {name}")
        Generation(Source(key, name)).discard()
    return {}


@jobs.job("evaluate")
def evaluate(progress: Progress, method: str) -> dict[str, Any]:
    progress(0, "Measuring. This can take some minutes")
    module = import_module(settings.EVALUATIONS[method])
    try:
        result = module.evaluate([], dates=None)
    except ValueError as error:
        raise JobError(str(error)) from None
    return {"table": module.render(result)}
