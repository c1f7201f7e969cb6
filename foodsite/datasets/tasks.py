import subprocess
import sys

from django.conf import settings

from foodsite.celery import app
from foodsite.datasets import jobs


@app.task
def run_job(job_id: int) -> None:
    if settings.REDIS_URL:
        jobs.run(job_id)
    else:
        # The embedded worker shares the server's GIL and memory, so the work goes to a child.
        subprocess.run([sys.executable, "-m", "foodsite", "run_job", str(job_id)], check=False)
