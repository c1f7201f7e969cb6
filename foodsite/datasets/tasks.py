from foodsite.celery import app
from foodsite.datasets import children


@app.task
def run_job(job_id: int) -> None:
    children.run("run_job", job_id)
