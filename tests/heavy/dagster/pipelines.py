"""A few jobs, assets, schedules and sensors for Dagster's web server to show."""

import dagster as dg


def do_nothing() -> None:
    """The tests judge by what Dagster records, so no step needs to do any work."""


def job_named(name: str) -> dg.JobDefinition:
    step = dg.op(name=f"{name}_step")(do_nothing)

    def steps() -> None:
        step()

    return dg.job(name=name)(steps)


def skip() -> dg.SkipReason:
    return dg.SkipReason("Nothing is new")


payroll = job_named("payroll")
backup = job_named("backup")

definitions = dg.Definitions(
    jobs=[payroll, backup],
    assets=[dg.asset(name=name)(do_nothing) for name in ("invoices", "ledger")],
    schedules=[
        dg.ScheduleDefinition(name="monthly_payroll", job=payroll, cron_schedule="0 0 1 * *"),
        dg.ScheduleDefinition(
            name="nightly_backup",
            job=backup,
            cron_schedule="0 2 * * *",
            default_status=dg.DefaultScheduleStatus.RUNNING,
        ),
    ],
    sensors=[dg.sensor(name="new_hires", job=payroll)(skip)],
)
