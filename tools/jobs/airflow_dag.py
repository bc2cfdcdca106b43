"""The DAGs of tools/airflow-trial. Neither knows of lakedoctor."""
import os

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

SUBMIT = (
    "spark-submit --master 'local[1]' --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1"
    ' --conf spark.driver.maxResultSize=2m --conf spark.eventLog.enabled=true --conf "spark.eventLog.dir=$WORK/events"'
    ' "$JOBS/retry.py" result "$WORK/rows"'
)

with DAG("spark", schedule=None, is_paused_upon_creation=False):
    BashOperator(task_id="job", bash_command=SUBMIT, cwd=os.environ["WORK"])

with DAG("other", schedule=None, is_paused_upon_creation=False):
    BashOperator(task_id="job", bash_command="echo no such report; exit 7")
