//! Tables, against the stand-in and against a real aoci with a real PostgreSQL.

use crate::support::{self, Server, World, listed, reply_to};

const USERS: &str = "database://primary/public/users";

#[test]
fn tables_are_authored_like_files_and_in_their_own_update() {
    support::for_each_standin(|w| {
        let files = w.aligned_index(1);
        w.database(&[("users", &["id", "email"]), ("orders", &["id"])]);
        w.append(&files[0], "// edited\n");
        let order = w.maintain();
        order.exits(0).says(format!("{USERS}\n  columns: id "));
        assert_eq!(w.finish(order).first_line(), "aligned: 2 written, 1 kept");
        assert_eq!(w.tool_arguments("aoci_update_entry").len(), 2);
        w.database(&[("users", &["id", "email", "name"])]);
        w.finish(w.maintain());
        assert_eq!(w.entry("database://primary/public/orders"), None);
    });
}

#[test]
fn a_table_that_names_a_moved_file_is_told() {
    let w = World::new(Server::Rc21);
    let file = &w.aligned_index(1)[0];
    w.database(&[("users", &["id"])]);
    let entry = format!("{USERS}[EB5T]: F:Holds the users | R:code:{file} | A:- | S:-");
    w.answer(&w.maintain(), entry).exits(0);
    w.git(["mv", file, "moved.rs"]);
    let done = w.answer(&w.maintain(), format!("move {file} moved.rs"));
    done.exits(0)
        .says(format!("still named in the R of {USERS}"));
}

#[test]
fn code_is_maintained_while_evidence_is_wanting() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(1);
    w.database(&[("users", &["id"])]);
    w.finish(w.maintain());
    w.database_snapshot(&[("users", &["id", "name"])]);
    w.append(&files[0], "// edited\n");
    let order = w.maintain();
    assert_eq!(listed(order.exits(0)), files);
    let blocked = w.answer(&order, reply_to(&order));
    assert!(
        blocked
            .exits(1)
            .says("Before that: 1 kept.")
            .next()
            .unwrap()
            .contains("database baseline accept")
    );
    w.next(&blocked).run().exits(0);
    w.finish(w.maintain());
}

/// `AOCI_DRIVER_TEST_POSTGRES` is the URL of an empty database named `app`, and `psql` is on PATH.
#[test]
#[ignore = "needs a real aoci, psql and AOCI_DRIVER_TEST_POSTGRES"]
fn with_postgres_a_database_goes_from_snapshot_to_dropped_table() {
    let url = std::env::var("AOCI_DRIVER_TEST_POSTGRES").expect("AOCI_DRIVER_TEST_POSTGRES");
    support::for_servers(&[Server::Real], |w| {
        let sql = |text: &str| {
            w.program("psql", [&url, "-v", "ON_ERROR_STOP=1", "-c", text])
                .run()
                .exits(0)
                .clone()
        };
        let follow_blockers = || {
            let mut run = w.maintain();
            for _ in 0..3 {
                if run.exit == 1 {
                    w.next(&run).run().exits(0);
                    run = w.maintain();
                }
            }
            run
        };
        let files = w.aligned_index(1);
        sql("drop table if exists orders, users;
             create table users (id int primary key, email text not null unique, age int default 18 check (age > 0));
             create table orders (id int primary key, user_id int references users); create index by_user on orders (user_id)");
        w.set_env("AOCI_DB_PRIMARY_DSN", &url);
        w.aoci_cli(
            "database source add --source-id primary --engine postgresql --database-name app"
                .split(' '),
        )
        .exits(0);
        w.run(["init", "--db", "primary"])
            .exits(0)
            .says("primary: ready")
            .never_says(&url);
        let snapshot = || {
            w.aoci_cli(["database", "snapshot", "--source", "primary", "--json"])
                .exits(0)
                .json()
        };
        let digest = snapshot()["source_snapshot_sha256"]
            .as_str()
            .unwrap()
            .to_owned();
        w.aoci_cli([
            "database",
            "baseline",
            "accept",
            "--source",
            "primary",
            "--snapshot-sha",
            &digest,
        ])
        .exits(0);

        let order = w.maintain();
        order
            .exits(0)
            .says("columns: id integer not null; email text not null; age integer = 18");
        order
            .says("unique: email")
            .says(format!("user_id -> {USERS}(id)"))
            .says("by_user(user_id)")
            .says("age > 0");
        assert_eq!(w.finish(order).first_line(), "aligned: 2 written");

        // One update of changed code and unchanged table text is what wedges aoci.
        sql("drop table orders; alter table users add name text");
        snapshot();
        w.write("src/new.rs", "x\n");
        w.append(&files[0], "// edited\n");
        let code = w.maintain();
        w.answer(&code, reply_to(&code))
            .exits(1)
            .says("not the accepted one");
        let tables = follow_blockers();
        let tables = w.answer(&tables, reply_to(&tables));
        w.append(&files[0], "// edited again\n");
        w.finish(w.answer(&tables, "keep users"));

        w.remove(".aoci/database/evidence");
        w.maintain().exits(1).says("this checkout has no snapshot");
        w.finish(follow_blockers());
    });
}
