//! The write loop against an aoci that is a list of answers. No process starts.

use std::cell::RefCell;
use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::aoci::{Assessment, Gate, Ran, Reply, Service};
use crate::base::{Caller, Error, Governance, Listener, Notice, Result, Settings, Status, Version};
use crate::index::{Limits, Need, ObjectId};
use crate::maintain::order::{Order, Task, Worklist};
use crate::maintain::submit::{Against, Submission};
use crate::maintain::write::{self, Closing, End, Wanted, WorkSource};
use crate::maintain::{Checkout, Occasion, Session, Sheet};
use crate::store::{Lines, Repo, WriteLock};

const LINE: &str = "a.rs[CG5T]: F:Adds numbers | R:- | A:add | S:-";

/// Gives its answers in turn, and dies when it has none left.
struct Scripted<'a> {
    answers: VecDeque<Value>,
    requests: &'a RefCell<Vec<Value>>,
}

impl Service for Scripted<'_> {
    fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        self.requests.borrow_mut().push(arguments);
        let answer = self
            .answers
            .pop_front()
            .ok_or(Error::unusable(Status::AociDied, "aoci ended"))?;
        Ok(Reply {
            tool: tool.into(),
            text: answer.to_string(),
            is_error: false,
        })
    }

    fn accepts(&mut self, _: &str, _: &str) -> Result<bool> {
        Ok(false)
    }

    fn write(&mut self, args: &[&str]) -> Result<Ran> {
        panic!("the loop ran {args:?}")
    }

    fn assess(&mut self, gates: &[Gate]) -> Result<Vec<Assessment>> {
        panic!("the loop ran {gates:?}")
    }

    fn version(&self) -> Option<Version> {
        None
    }

    fn program(&self) -> &str {
        "scripted"
    }

    fn sees(&self, _: &str) -> bool {
        false
    }
}

/// Wants the same batch, however often it is asked.
impl WorkSource for Worklist {
    fn next(&mut self, _: &mut Session, _: bool) -> Result<Wanted> {
        Ok(Wanted::Fresh(self.clone()))
    }
}

struct Deaf;

impl Listener for Deaf {
    fn hear(&self, _: Notice) {}
}

const CALLER: Caller = Caller {
    agent: None,
    deadline: None,
    listener: &Deaf,
};

fn checkout(repo: &Repo) -> Checkout<'_> {
    let mut checkout = Checkout::new(repo, CALLER, Limits::default());
    checkout.reload().unwrap();
    checkout
}

struct Scene {
    _folder: tempfile::TempDir,
    repo: Repo,
    work: Worklist,
    requests: RefCell<Vec<Value>>,
}

impl Scene {
    /// A batch for one new file, and a draft for it if there is a `reply`.
    fn new(reply: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let repo = Repo::open(
            folder.path().to_owned().try_into().unwrap(),
            &Settings::default(),
        );
        for name in ["aoci.txt", "a.rs"] {
            std::fs::write(repo.path(name), "text\n").unwrap();
        }
        let mut work = Worklist::default();
        work.tasks
            .push(Task::of_file(&repo, ObjectId::new("a.rs"), Need::New).unwrap());
        work.bindings.code_batch = Some("batch".into());
        Order {
            work: work.clone(),
            ..Order::default()
        }
        .issue(&repo)
        .unwrap();
        if let Some(text) = reply {
            let mut checkout = checkout(&repo);
            let read = Submission::read(&checkout, text, "reply", Against::Latest);
            read.unwrap().save(&mut checkout).unwrap();
        }
        Self {
            _folder: folder,
            repo,
            work,
            requests: RefCell::default(),
        }
    }

    fn run(&self, answers: &[Value]) -> Result<End> {
        let lock = WriteLock {
            repo: &self.repo,
            shared: None,
            caller: CALLER,
        };
        let aoci = Scripted {
            answers: answers.to_vec().into(),
            requests: &self.requests,
        };
        let mut session = Session::new(
            checkout(&self.repo),
            lock,
            Box::new(aoci),
            Governance::Standard,
        );
        write::run(&mut session, &mut self.work.clone())
    }

    fn drafts(&self) -> usize {
        Lines::load(&self.repo).unwrap().open().len()
    }
}

fn proven() -> Value {
    let proof = json!({"aligned": true, "structure_valid": true, "check_passed": true});
    json!({"status": "applied", "applied": 1, "aligned": true, "terminal_proof": proof})
}

fn outdated() -> Value {
    json!({"status": "stopped", "findings": ["[write_conflict] code_candidate_plan_stale"]})
}

#[test]
fn work_without_a_draft_stays_open() {
    let scene = Scene::new(None);
    assert!(matches!(scene.run(&[]), Ok(End::Open(work)) if work == scene.work));
    assert!(scene.requests.borrow().is_empty());
}

#[test]
fn an_order_that_drafts_already_answer_asks_for_no_reply() {
    for (draft, reply) in [(None, "FILE"), (Some(LINE), "--resume")] {
        let scene = Scene::new(draft);
        let order = Order {
            work: scene.work.clone(),
            ..Order::default()
        };
        let sheet = Sheet::issue(&checkout(&scene.repo), order, Occasion::Share(0)).unwrap();
        assert_eq!(sheet.next, sheet.order.submit(reply, CALLER));
    }
}

#[test]
fn a_draft_is_sent_again_after_a_conflict_and_then_retired() {
    let scene = Scene::new(Some(LINE));
    let end = scene.run(&[outdated(), proven()]);
    assert!(
        matches!(end, Ok(End::Closed(Closing::Aligned(_)))),
        "{end:?}"
    );
    let requests = scene.requests.borrow();
    assert_eq!(requests[1]["entries"][0]["new_entry"], LINE);
    assert_eq!((requests.len(), scene.drafts()), (2, 0));
}

#[test]
fn endless_conflicts_end_the_loop_and_keep_the_draft() {
    let scene = Scene::new(Some(LINE));
    let error = scene.run(&vec![outdated(); 9]).unwrap_err();
    assert_eq!(error.status, Status::WriteConflict);
    assert_eq!((scene.requests.borrow().len(), scene.drafts()), (4, 1));
}

#[test]
fn a_request_without_an_answer_is_replayed_word_for_word() {
    let scene = Scene::new(Some(LINE));
    assert_eq!(scene.run(&[]).unwrap_err().status, Status::AociDied);
    // The source asks for the same file again, which the loop refuses to go round for.
    assert_eq!(scene.run(&[proven()]).unwrap_err().status, Status::Reissued);
    let requests = scene.requests.borrow();
    assert_eq!((requests.len(), &requests[0]), (2, &requests[1]));
}
