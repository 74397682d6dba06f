//! What the hosts' tools do, judged by their names and arguments. A tool that is not listed here may write anything.

use camino::Utf8PathBuf;

use super::event::{Event, Kind};
use super::shell;
use super::tool_use::{Effect, ToolUse, is_among};
use crate::base::Environment;

const READERS: &str = "read read_image notebookread";
const EDITORS: &str = "edit write multiedit notebookedit str_replace_editor";
const SHELLS: &str = "bash pwsh powershell exec_command shell_command";
/// The tools that change no source file. That includes those which start a subagent, since it sends events of its own.
const HARMLESS: &str = "glob grep find ls lsp toolsearch tool_search webfetch web_fetch websearch web_search \
    view_image todowrite todo_write update_plan askuserquestion ask_user_question request_user_input skill \
    enterplanmode exitplanmode exit_plan_mode taskcreate taskget tasklist taskupdate job_list list_agents \
    task agent subagent subagent_fork spawn_agent wait_agent close_agent send_input sendmessage send_message \
    enterworktree exitworktree enter_worktree exit_worktree create_worktree working_directory \
    listmcpresourcestool readmcpresourcetool list_mcp_resources read_mcp_resource";
/// The tools whose command goes on after the call has returned.
const TERMINALS: &str = "terminal_open terminal_send";
/// The tools that report on such a command, which may have been writing ever since it was last heard of.
const POLLERS: &str = "job_output job_kill terminal_read write_stdin bashoutput taskoutput";
const PATH_ARGUMENTS: [&str; 3] = ["file_path", "notebook_path", "path"];
/// The most files of one call that get an entry, and the most operands that are looked up on the disk.
const MOST_FILES: usize = 40;
const MOST_WRITTEN_FILES: usize = 200;

pub fn examine<'a>(env: &'a Environment, event: &Event) -> ToolUse<'a> {
    let argument = |name: &str| event.tool_input[name].as_str();
    let name = event.tool_name.as_deref().unwrap_or_default();
    let mut tool = ToolUse::new(env);
    let folder = tool.path(
        &event.cwd,
        argument("workdir").or(argument("cwd")).unwrap_or("."),
    );
    let command = argument("command").or(argument("cmd"));
    let named_files: Vec<Utf8PathBuf> = PATH_ARGUMENTS
        .into_iter()
        .filter_map(argument)
        .map(|name| tool.path(&folder, name))
        .collect();

    let is_editor = is_among(EDITORS, name);
    if is_among(READERS, name) || (is_editor && command == Some("view")) {
        tool.opened = named_files;
    } else if is_editor {
        tool.opened.clone_from(&named_files);
        tool.edited = named_files;
    } else if name == "apply_patch" {
        let patch = command.or(argument("input")).or(event.tool_input.as_str());
        tool.add_patch(patch.unwrap_or_default(), &folder);
    } else if is_among(SHELLS, name)
        && let Some(line) = command
    {
        shell::examine(&mut tool, line, folder);
        tool.is_background |= event.tool_input["run_in_background"] == true;
    } else if !is_among(HARMLESS, name) {
        tool.runs_in(&folder, Effect::Anything);
        tool.mentioned = named_files;
        tool.is_background = is_among(TERMINALS, name);
        tool.is_poll = is_among(POLLERS, name);
    }

    if event.kind == Kind::PostToolUseFailure {
        // The agent has not seen the files. A command or a patch may have failed after it wrote some.
        tool.opened.clear();
        if is_editor {
            tool.edited.clear();
        }
        tool.written.append(&mut tool.edited);
    }
    tool.opened.truncate(MOST_FILES);
    tool.mentioned.truncate(MOST_FILES);
    tool.folders.truncate(MOST_FILES);
    tool.written.truncate(MOST_WRITTEN_FILES);
    tool.removed.truncate(MOST_WRITTEN_FILES);
    tool
}
