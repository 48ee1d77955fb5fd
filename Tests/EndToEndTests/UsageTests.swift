import Testing

@testable import LaunchTestSupport

@Suite struct UsageTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  @Test(arguments: [
    ("reprot", "Did you mean report?"), ("report --fromat csv", "Did you mean --format?"),
    ("report --by rout", "Did you mean route?"),
    ("report --format", "needs a value"), ("report --format xml", "not \"xml\""),
    ("report --since yesterday", "an age"),
    ("report --start-state warm", "opposite things"), ("report --max-duration 30", "with its unit"),
    ("report extra", "one argument too many"),
    ("ingest --timezone Mars/Olympus", "Asia/Tokyo"), ("ingest --json=yes", "takes no value"), ("show", "needs ID"),
    ("", "name a command"),
    ("compare --base run=a --head run=b --fail-over 0.05", "such as 5%"), ("compare --base run=a", "needs --head"),
  ])
  func aMistakeExits64AndSaysWhatToDo(words: String, advice: String) throws {
    let outcome = try workspace.shell("launchdb \(words)")
    #expect(outcome.code == 64)
    #expect(outcome.errors.contains(advice))
    #expect(!workspace.exists("launches.db"))
  }

  @Test func theDatabaseComesFromTheFlagThenTheEnvironment() throws {
    try workspace.shell("export LAUNCHDB=env.db; launchdb ingest; launchdb --db 'file:a?b.db' ingest")
    #expect(workspace.exists("env.db"))
    #expect(workspace.exists("file:a?b.db"))
    #expect(!workspace.exists("launches.db"))
  }

  @Test func helpHasExamplesAndTheReferenceIsCurrent() throws {
    #expect(try workspace.run("--version").output.hasPrefix("launchdb 1."))
    #expect(try workspace.run("report", "--help").output.contains("EXAMPLES:\n  launchdb report"))
    let difference = try workspace.shell("launchdb help --markdown | diff - '\(repository)/docs/commands.md'")
    #expect(difference.code == 0, "Run: launchdb help --markdown > docs/commands.md")
  }

  @Test func bashCompletesCommandsFlagsAndValues() throws {
    func completions(_ words: String) throws -> [String] {
      try workspace.shell(
        """
        eval "$(launchdb completions bash)"; COMP_WORDS=(launchdb \(words)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _launchdb; printf '%s\\n' "${COMPREPLY[@]}"
        """
      ).lines
    }
    #expect(try completions("rep") == ["report"])
    #expect(try completions("report --os-") == ["--os-version", "--os-major"])
    #expect(try completions("report --format h") == ["html"])
  }
}
