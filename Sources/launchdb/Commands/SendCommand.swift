import LaunchIngest
import LaunchModel

extension Command {
  static let send = Command(
    name: "send", summary: "Send stdin, files or folders to a running serve.",
    discussion: "Exits 0 only after the server has answered that all of it is stored.",
    operands: .paths, flags: [.socket] + Flag.labelling + [.json],
    examples: ["launchdb send ui-tests.log --socket /tmp/launchdb.sock --device sim-2"]
  ) { arguments in
    let sender = try Sender(
      to: arguments.socketPath(), options: arguments.inputOptions(), namesZone: arguments.has(.inputZone))
    let inputs = try InputList(paths: arguments.operands)
    Terminal.say(inputs.advice)
    let (summary, failures) = sender.send(inputs)
    if summary.reading.lines == 0, !failures.isEmpty { return Terminal.report(failures) }
    let notes = summary.reading.rejected > 0 ? ["Run launchdb rejects on the server's database to see why."] : []
    return try conclude(summary, notes: notes, failures: failures, arguments)
  }
}
