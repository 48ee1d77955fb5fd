import LaunchModel
import LaunchText

extension Command {
  static let completions = Command(
    name: "completions", summary: "Print the completion script for bash, zsh or fish.",
    discussion: "scripts/install puts all three where the shells look for them.",
    operands: .init(synopsis: "SHELL", count: 1...1, completion: .words(Shell.allCases.map(\.rawValue))), flags: [],
    examples: ["launchdb completions zsh > ~/.zfunc/_launchdb   # with fpath+=(~/.zfunc) before compinit in ~/.zshrc"]
  ) { arguments in
    guard let shell = Shell(rawValue: arguments.operands[0]) else {
      throw Failure(.usage, "the shell is bash, zsh or fish.")
    }
    try Terminal.write(shell.completions)
    return .success
  }
}
