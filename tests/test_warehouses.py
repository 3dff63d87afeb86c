"""The truth tables on real engines, and what is particular to a warehouse."""

import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
import sqlglot
from polars.testing import assert_frame_equal

import confmat_sql as cm
import loading
import servers
from interfaces import TableFunctions
from test_command_line import LABELS, run
from test_truth_tables import check
from truth import CASES
from truth.case import rows_of

TABLE = pl.DataFrame(rows_of(3, 1, 2, 4))


def on(*engines):
    """Each engine's tests share one worker, and so one server."""
    marked = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in engines]
    return pytest.mark.parametrize("engine", marked)


everywhere = on("duckdb", "postgres", "clickhouse", "spark", "trino")
in_postgres = pytest.mark.xdist_group("postgres")


@pytest.fixture(scope="session")
def postgres_url(postgres_port):
    servers.imported("psycopg")
    return f"postgresql://postgres:{servers.PASSWORD}@127.0.0.1:{postgres_port}/postgres"


@pytest.fixture(scope="session")
def postgres(postgres_url):
    with servers.imported("psycopg").connect(postgres_url, autocommit=True) as connection:
        yield loading.by_insert(connection)


@pytest.fixture(scope="session")
def duckdb():
    return loading.into_duckdb


@pytest.fixture(scope="session")
def clickhouse():
    connection = servers.imported("chdb.dbapi").connect()
    yield loading.into_clickhouse(connection)
    connection.close()


@pytest.fixture(scope="session")
def spark(request):
    with servers.spark_session(request.config.getoption("spark_master")) as session:
        yield loading.into_spark(session)


@pytest.fixture(scope="session")
def trino():
    with servers.trino_server() as port:
        where = {"catalog": "memory", "schema": "default", "timezone": "America/Los_Angeles"}
        yield loading.by_insert(
            servers.imported("trino.dbapi").connect("127.0.0.1", port, "tester", **where)
        )


@everywhere
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.function}: {case.name}")
def test_truth(engine, case, request, tmp_path):
    check(TableFunctions(engine, request.getfixturevalue(engine)), case, tmp_path)


@everywhere
def test_a_report_is_the_same_as_in_memory(engine, request, tmp_path):
    table = cm.example().head(300).select("label", "score", "score_gbm", "sex", "fnlwgt")
    source = request.getfixturevalue(engine)(table, tmp_path)
    options = {
        "score": "score",
        "threshold": 0.5,
        "baseline": "score_gbm",
        "by": ["sex", cm.bands("fnlwgt", [2e5])],
    }
    there, here = (cm.report(each, "label", **options) for each in (source, table))
    assert_frame_equal(there.table, here.table)
    there_text, here_text = (each.to_markdown().split("## ")[1:-2] for each in (there, here))
    assert there_text == here_text


@everywhere
def test_values_and_names_are_quoted(engine, request, tmp_path):
    odd = ["it's 100%% \\", "{x} %s ? `"]
    table = pl.DataFrame({"T `%%'\\": odd, "S.%s": [0.9, 0.1]})
    source = request.getfixturevalue(engine)(
        table.rename(lambda name: name.replace("\\", "")), tmp_path
    )
    assert cm.auc(source, "T `%%'", "S.%s", positive=odd[0])["roc_auc"].item() == 1


@on("clickhouse")
def test_clickhouse_connect(engine, clickhouse, tmp_path):
    name = clickhouse(TABLE.rename({"t": "t%%"}), tmp_path).table
    connection = servers.imported("clickhouse_connect.dbapi").connect(interface="chdb")
    assert cm.evaluate(cm.Warehouse(connection, name), "t%%", "p")["tp"].item() == 3


@on("trino")
def test_a_trino_url(engine, trino, tmp_path):
    source = trino(TABLE, tmp_path)
    url = f"trino://tester@127.0.0.1:{source.connection.port}/memory"
    assert cm.evaluate(cm.Warehouse(url, f"default.{source.table}"), "t", "p")["tp"].item() == 3


@in_postgres
def test_a_read_only_role_through_a_url_an_engine_and_the_command_line(
    postgres, postgres_url, tmp_path
):
    source = postgres(TABLE, tmp_path)
    source.connection.execute(
        f"""CREATE ROLE reader LOGIN PASSWORD 'p@ss'; GRANT SELECT ON "{source.table}" TO reader"""
    )
    url = postgres_url.replace(f"postgres:{servers.PASSWORD}", "reader:p%40ss")
    engine = servers.imported("sqlalchemy").create_engine(
        url.replace("postgresql", "postgresql+psycopg")
    )
    with engine.connect() as connection:
        for each in (url, engine, connection):
            assert (
                cm.evaluate(cm.Warehouse(each, f'public."{source.table}"'), "t", "p")["tp"].item()
                == 3
            )
    engine.dispose()
    page = tmp_path / "report.html"
    result = run(
        "report",
        *LABELS,
        "--table",
        source.table,
        "--where",
        "t = 1",
        "--out",
        page,
        env={"CONFMAT_SOURCE": url},
    )
    assert (result.exit_code, "3 (TP, 75.0%)" in result.stdout) == (0, True)
    assert "p%40ss" not in result.output + page.read_text()


@in_postgres
@pytest.mark.parametrize("autocommit", [False, True])
def test_a_transaction_is_left_as_it_was(postgres_url, autocommit):
    psycopg = servers.imported("psycopg")
    with psycopg.connect(
        postgres_url, autocommit=autocommit, row_factory=psycopg.rows.dict_row
    ) as connection:
        cm.evaluate(cm.Warehouse(connection, query="SELECT 1 AS t, 1 AS p;"), "t", "p")
        assert connection.info.transaction_status.name == "IDLE"
        with connection.transaction(force_rollback=True):
            connection.execute("CREATE TABLE unsaved AS SELECT 1 AS t, 1 AS p; CREATE SEQUENCE ids")
            assert cm.evaluate(cm.Warehouse(connection, "unsaved"), "t", "p")["tp"].item() == 1
            for query, cause in (
                ("TABLE absent", "does not exist"),
                ("SELECT nextval('ids') AS t, 1 AS p", "read-only"),
            ):
                with pytest.raises(cm.InputError, match=cause):
                    cm.evaluate(cm.Warehouse(connection, query=query), "t", "p")
            connection.execute("INSERT INTO unsaved VALUES (0, 0)")


@in_postgres
def test_a_mistaken_key_is_refused_at_the_limit(postgres_url):
    source = cm.Warehouse(
        postgres_url, query="SELECT i AS id, 1 AS t FROM generate_series(1, 500) i", max_rows=100
    )
    with pytest.raises(cm.InputError, match="more than 100 rows"):
        cm.evaluate(source, "t", "t", by="id")
    with pytest.raises(cm.InputError, match="Values seen: 2, 3"):
        cm.evaluate(source, "id", "t")


@in_postgres
@pytest.mark.parametrize("password", ["wrong-pw", "wrong%2Fpw"])
def test_a_refused_login_shows_no_password(postgres_url, password):
    url = postgres_url.replace(servers.PASSWORD, password)
    result = run("evaluate", url, "--table", "t", *LABELS)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "authentication failed" in result.stderr
    with pytest.raises(cm.InputError) as caught:
        cm.evaluate(cm.Warehouse(url, "t"), "t", "p")
    shown = (
        result.stderr
        + repr(cm.Warehouse(url, "t"))
        + "".join(traceback.format_exception(caught.value))
    )
    assert "wrong" not in shown


@in_postgres
def test_a_lost_connection_leaves_no_output(postgres_url, tmp_path):
    is_done = threading.Event()

    def cut():
        with servers.imported("psycopg").connect(postgres_url, autocommit=True) as admin:
            while not is_done.wait(0.05):
                admin.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                )

    threading.Thread(target=cut).start()
    result = run(
        "report",
        postgres_url,
        "--query",
        "SELECT 1 AS t, 1 AS p FROM pg_sleep(20)",
        *LABELS,
        "--out",
        tmp_path / "r.md",
    )
    is_done.set()
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "terminating connection" in result.stderr


@in_postgres
def test_the_query_shown_is_the_tally(postgres, postgres_url, tmp_path):
    source = postgres(TABLE, tmp_path)
    query = run("report", postgres_url, "--table", source.table, *LABELS, "--show-sql").stdout
    assert sorted(source.connection.execute(query).fetchall()) == [
        (0, 0, 4),
        (0, 1, 2),
        (1, 0, 1),
        (1, 1, 3),
    ]


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        (
            "bigquery",
            "DATE_TRUNC(CAST(DATE(TIMESTAMP(`ts`, 'UTC'), 'Asia/Tokyo') AS DATE), ISOWEEK)",
        ),
        (
            "snowflake",
            """DAYOFWEEKISO(CAST(CONVERT_TIMEZONE('UTC', 'Asia/Tokyo', "TS") AS DATE))""",
        ),
        ("redshift", """("ts" AT TIME ZONE 'UTC') AT TIME ZONE 'Asia/Tokyo'"""),
    ],
)
def test_untested_warehouses_get_sql_that_parses(dialect, expected, monkeypatch):
    # With no driver, nothing is connected to.
    monkeypatch.setitem(sys.modules, "sqlalchemy", None)
    options = (
        "--actual t --score s --threshold 0.5 --weight w --by ts:week,age:30 --time-zone Asia/Tokyo"
    )
    arguments = ["evaluate", f"{dialect}://127.0.0.1/db", "--table", "a.b", *options.split()]
    query = run(*arguments, "--show-sql").stdout
    assert expected in query
    assert sqlglot.parse_one(query, dialect).named_selects[:3] == [
        "cm_key0",
        "cm_key1",
        "cm_actual",
    ]
    assert f'pip install ".[{dialect}]"' in run(*arguments).stderr


def test_duckdb_by_url_and_with_a_temporary_table(connection, tmp_path):
    connection.execute(f"ATTACH '{tmp_path}/d.db' AS d; CREATE TABLE d.x AS SELECT 1 AS t, 1 AS p")
    connection.execute("CREATE TEMP TABLE y AS FROM d.x; DETACH d")
    for source in (cm.Warehouse(connection, "y"), cm.Warehouse(f"duckdb:///{tmp_path}/d.db", "x")):
        assert cm.evaluate(source, "t", "p")["tp"].item() == 1


@in_postgres
def test_a_search_never_pulls_the_rows(postgres, tmp_path):
    with pytest.raises(cm.InputError, match="never pulled"):
        cm.find_slices(postgres(TABLE, tmp_path), "t", "p", features="t")


@in_postgres
def test_keys_that_drivers_return_oddly(postgres_url):
    def keys(rows):
        source = cm.Warehouse(postgres_url, query=f"SELECT 1 AS t, {rows}")
        return cm.evaluate(source, "t", "t", by="g")["g"]

    assert keys("unnest(ARRAY['NaN', '1.5']::numeric[]) AS g").is_nan().to_list() == [False, True]
    assert keys("current_date AS g WHERE false").dtype == pl.Date
    assert keys("gen_random_uuid() AS g").dtype == pl.String


@in_postgres
@pytest.mark.parametrize("autocommit", [False, True])
def test_threads_take_turns_on_one_connection(postgres_url, autocommit):
    query = "SELECT i % 2 AS t, i % 3 = 0 AS p FROM generate_series(1, 6000) i"
    with (
        servers.imported("psycopg").connect(postgres_url, autocommit=autocommit) as connection,
        ThreadPoolExecutor(8) as threads,
    ):
        connection.execute("SELECT 1")
        sources = [cm.Warehouse(connection, query=query)] * 40
        assert set(threads.map(lambda each: cm.evaluate(each, "t", "p")["tp"].item(), sources)) == {
            1000
        }
