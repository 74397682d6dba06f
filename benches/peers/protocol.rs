//! The jobs as an agent does them that knows aoci's protocol and makes no mistake. Each returns its floor.

use serde_json::{Value, json};

use super::{clients::Client, meter::Floor, trees};
use crate::support;

pub fn first_line(text: &str) -> Value {
    serde_json::from_str(text.lines().next().unwrap())
        .unwrap_or_else(|error| panic!("{error}: {text}"))
}

pub fn load(client: &mut Client) -> Floor {
    client.cost.turn();
    let rules = client.call("aoci_rules", json!({}));
    let (mut receipts, mut body, mut arguments) = (Vec::<Value>::new(), String::new(), json!({}));
    while receipts
        .last()
        .is_none_or(|receipt| receipt["completed"] == false)
    {
        let reply = client.call("aoci_overview", arguments);
        body += reply
            .split_once("\n<<<AOCI_OVERVIEW_CHUNK_BODY/v1>>>\n")
            .expect("an index of several chunks")
            .1;
        receipts.push(first_line(&reply));
        arguments = json!({"cursor": first_line(&reply)["next_cursor"]});
        client.cost.turn();
    }
    let proof = support::proof(&receipts, &body, 0);
    let ordinals: Vec<usize> =
        serde_json::from_value(receipts.last().unwrap()["challenge_ordinals"].clone()).unwrap();
    let verdict = match client.keeps_its_server() {
        true => client.call("aoci_overview", proof),
        false => client
            .steps(&json!([{"tool": "aoci_overview"}, {"tool": "aoci_overview", "args": proof}])),
    };
    assert!(verdict.contains("cognition_level: 4"), "{verdict}");
    Floor {
        read: rules.len() + body.len(),
        typed: support::challenge::answers(&body, &ordinals).len(),
    }
}

pub fn refresh(client: &mut Client) -> Floor {
    client.cost.turn();
    let blocked = first_line(&client.call("aoci_maintain", json!({})));
    client.cost.turn();
    let orphan = &blocked["orphan_remove_candidates"][0];
    client.call("aoci_remove_entry", json!({"path": orphan}));
    client.command("scope acknowledge --reviewed-by agent");
    let floor = batches(client, &json!({}), true);
    let test = &blocked["governance"]["code_drift"]["observed_changed"][0];
    Floor {
        read: floor.read
            + [orphan, test]
                .map(|path| path.as_str().unwrap().len() + 1)
                .iter()
                .sum::<usize>(),
        ..floor
    }
}

pub fn build(client: &mut Client) -> Floor {
    client.cost.turn();
    batches(client, &json!({}), true)
}

pub fn optimize(client: &mut Client) -> Floor {
    client.cost.turn();
    Floor {
        typed: 0,
        ..batches(client, &json!({"intent": "cognition_optimization"}), false)
    }
}

/// Answers batch after batch, with new text if `rewrite`, and ends with aoci's check.
pub fn batches(client: &mut Client, request: &Value, rewrite: bool) -> Floor {
    let mut floor = Floor::default();
    loop {
        let batch = first_line(&client.call("aoci_maintain", request.clone()));
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        if floor.read == 0 {
            let contract = batch["instructions"]
                .as_array()
                .unwrap()
                .iter()
                .chain([&batch["authoring_meta"]]);
            floor.read = contract.map(|part| text(part).len()).sum();
        }
        let entries = batch["candidates"].as_array().unwrap().iter().map(|candidate| {
            let (path, existing) = (text(&candidate["path"]), text(&candidate["existing_entry"]));
            let line = if rewrite { trees::entry(&path, 0) } else { existing.clone() };
            floor.read += path.len() + 1 + existing.len();
            floor.typed += line.len() + 1;
            let Value::Object(fields) = candidate else { unreachable!("a candidate is an object") };
            json!({"path": path, "source_sha256": fields["source_sha256"], "candidate_id": fields["candidate_id"], "new_entry": line})
        });
        let update = json!({"entries": entries.collect::<Vec<_>>(), "code_batch_id": batch["code_plan"]["batch_id"]});
        client.cost.turn();
        let reply = first_line(&client.call("aoci_update_entry", update));
        assert_eq!(reply["status"], "applied", "{reply}");
        if if rewrite {
            reply["aligned"] == true
        } else {
            reply["optimization"]["state"] == "complete"
        } {
            client.command("check");
            return floor;
        }
    }
}
