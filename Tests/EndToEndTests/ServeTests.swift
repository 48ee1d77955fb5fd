import Foundation
import LaunchHost
import LaunchSystem
import Testing

@testable import LaunchTestSupport

@Suite struct ServeTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  @Test func anAnswerMeansStored() throws {
    let server = try workspace.serve()
    #expect(try workspace.permissions("s") == 0o600)
    let client = try SocketClient(workspace)
    try client.send(launchLine(1) + "didFinishLaunching\n")
    #expect(
      try client.flush() == ["lines": 2, "events": 2, "duplicates": 0, "rejected": 0, "ignored": 0, "launches": 2])
    #expect(try workspace.count("launches") == 2)
    try client.send(String(launchLine(1).dropLast()))
    try client.socket.finishSending()
    #expect(try client.line()?.contains(#""duplicates":1"#) == true)
    #expect(try client.line() == nil)
    #expect(try server.stop(SIGTERM).code == 0)
  }

  @Test func connectionsKeepTheirOwnLinesLabelsAndZones() throws {
    let server = try workspace.serve("--device", "default", "--run", "night")
    let first = try SocketClient(workspace)
    let second = try SocketClient(workspace)
    try first.send(
      #"{"type":"hello","protocol":1,"labels":{"device":"sim-2"},"timezone":"Asia/Tokyo","source":"ui"}"# + "\n")
    try first.send(#"{"type":"lifecycle","name":"didFinishLaunching","#)
    try second.send(#"{"type":"lifecycle","name":"didBecomeActive","ts":"2026-03-02 09:00:00"}"# + "\n")
    #expect(try second.flush()?["events"] == 1)
    try first.send(#""ts":"2026-03-02 09:00:00"}"# + "\n")
    #expect(try first.flush()?["launches"] == 1)
    #expect(
      try workspace.rows("select ts, device, run, source, line from events order by ts")
        == ["2026-03-02T00:00:00.000000Z,sim-2,night,ui,1", "2026-03-02T09:00:00.000000Z,default,night,socket,1"])

    let third = try SocketClient(workspace)
    try third.send(#"{"type":"hello","protocol":2}"# + "\n" + launchLine(1))
    #expect(try third.line()?.hasPrefix(#"{"error":"this server speaks protocol 1"#) == true)
    try server.stop(SIGINT)
    #expect(try workspace.count("events") == 2)
  }

  @Test func sendExitsOnlyAfterAnAnswer() throws {
    try workspace.write("log", launchLines(0..<3000) + "{\"type\":\"flush\"}\n{\"type\":\"track\"}\ndidFinishLaunching")
    #expect(try workspace.run("send", "--socket", "s", "log").code == 66)
    let server = try workspace.serve()
    let outcome = try workspace.run("send", "--socket", "s", "--json", "--app", "Shop", "log")
    #expect(outcome.code == 65)
    #expect(try outcome.json([String: Int].self)["launches"] == 3001)
    #expect(try workspace.rows("select source, line from rejects") == ["log,3002"])

    let sender = try workspace.start("send", "--socket", "s")
    try sender.send(launchLine(5000))
    try eventually { try workspace.count("launches") == 3002 }
    try server.stop(SIGKILL)
    #expect(try sender.wait(closingInput: false).code == 74)
  }

  @Test func nothingIsAnsweredOnceTheDatabaseIsRemoved() throws {
    let server = try workspace.serve()
    #expect(try workspace.run("send", "--socket", "s", input: launchLine(1)).code == 0)
    try workspace.shell("rm launches.db*")
    #expect(try workspace.run("send", "--socket", "s", input: launchLine(2)).errors.contains("was removed"))
    #expect(try server.wait().code == 74)
  }

  @Test func followShowsLaunchesAndWhoSendsThem() throws {
    let server = try workspace.serve("--follow")
    try workspace.run("send", "--socket", "s", "--device", "sim-2", input: launchLine(1))
    let outcome = try server.stop(SIGTERM)
    #expect(outcome.output.contains("push from not_loaded"))
    #expect(outcome.output.contains("from client 1 (stdin, sim-2)"))
    #expect(outcome.errors.contains("Receiving from client 1"))
  }

  @Test func sendGoesOnPastAFileThatItCannotOpen() throws {
    let server = try workspace.serve()
    try workspace.write("good", launchLine(1))
    // A socket can't be opened as a file, even by root.
    #expect(try workspace.run("send", "--socket", "s", "s", "good").code == 74)
    #expect(try workspace.count("launches") == 1)
    try server.stop(SIGTERM)
  }

  @Test func sendWaitsForALivingServerThatRefuses() throws {
    try workspace.serve().stop(SIGKILL)
    var claim = try ExclusiveClaim(path: workspace.path("s.lock"))
    try workspace.write("log", launchLine(1))
    let sender = try workspace.start("send", "--socket", "s", "log")
    Thread.sleep(forTimeInterval: 1)
    #expect(claim != nil)
    #expect(try sender.errors.isEmpty)
    claim = nil
    #expect(try sender.wait().errors.contains("no server is listening"))
  }

  @Test func halfALineFromADeadClientIsAReject() throws {
    let server = try workspace.serve()
    do {
      let client = try SocketClient(workspace)
      try client.send(launchLine(1) + "openURL shop://ca")
    }
    try eventually { try workspace.rows("select line, text from rejects") == ["2,"] }
    #expect(try workspace.count("events") == 1)
    try server.stop(SIGTERM)
  }

  @Test func aClientThatStallsOrNeverReadsHoldsUpNobody() throws {
    let server = try workspace.serve()
    let stalled = try SocketClient(workspace)
    let deaf = try SocketClient(workspace)
    try stalled.send("{\"type\":")
    try deaf.send(String(repeating: "{\"type\":\"flush\"}\n", count: 6000) + launchLine(1))
    #expect(try workspace.run("send", "--socket", "s", input: launchLine(2)).code == 0)
    try eventually { try workspace.count("launches") == 2 }
    #expect(try (0..<6000).allSatisfy { _ in try deaf.line() != nil })
    try server.stop(SIGTERM)
  }

  @Test func aSignalStoresWhatHasArrivedAndRemovesTheSocket() throws {
    let server = try workspace.serve()
    let client = try SocketClient(workspace)
    try client.send(launchLines(0..<50) + "didFinishLaunching\n")
    #expect(try server.stop(SIGINT).code == 0)
    #expect(try workspace.count("launches") == 51)
    #expect(!workspace.exists("s"))
    #expect(!workspace.exists("s.lock"))
  }

  @Test func takesOverOnlyAStaleSocket() throws {
    let live = try workspace.serve()
    #expect(try workspace.run("serve", "--socket", "s").errors.contains("in use"))
    try live.stop(SIGKILL)
    #expect(workspace.exists("s"))
    #expect(try workspace.serve().stop(SIGTERM).code == 0)

    let foreign = try Descriptor.listen(at: workspace.path("theirs"))
    #expect(try workspace.run("serve", "--socket", "theirs").errors.contains("in use"))
    #expect(workspace.exists("theirs"))
    #expect(foreign.number >= 0)
    try workspace.write("notes", "mine")
    #expect(try workspace.run("serve", "--socket", "notes").code == 74)
    #expect(try workspace.read("notes") == "mine")
    #expect(try workspace.run("serve", "--socket", String(repeating: "x", count: 200)).errors.contains("too long"))
  }

  @Test func aFullDiskGivesAnErrorInsteadOfAnAnswer() throws {
    let server = try Child(
      "/bin/bash", ["-c", "ulimit -f 600; exec launchdb serve --socket s"], in: workspace, input: "")
    try eventually { try server.errors.contains("Listening") }
    let client = try SocketClient(workspace)
    var answered = 0
    var last = ""
    while !last.contains("error"), answered < 100_000 {
      try? client.send(launchLines(answered..<answered + 100) + "{\"type\":\"flush\"}\n")
      last = try #require(try client.line())
      if !last.contains("error") { answered += 100 }
    }
    #expect(last.contains("may be full"))
    #expect(try server.wait().code == 74)
    #expect(try workspace.count("launches") == answered)
  }

  @Test func moreClientsThanItServesAtOnceWaitInLittleMemory() throws {
    Descriptor.raiseLimit(to: 1024)
    let server = try workspace.serve()
    var clients = try (0..<270).map { _ in try SocketClient(workspace) }
    for (number, client) in clients.enumerated() { try client.send(launchLines(number * 20..<number * 20 + 20)) }
    #expect(try clients.prefix(256).allSatisfy { try $0.flush()?["events"] == 20 })
    try server.expectPeak(underMegabytes: 128)
    #expect(try workspace.count("launches") == 256 * 20)
    clients.removeFirst(256)
    #expect(try clients.allSatisfy { try $0.flush()?["events"] == 20 })
  }

  @Test func everyAnsweredEventSurvivesRepeatedKills() throws {
    var next = (0..<16).map { $0 * 10_000 }
    var answered: Set<String> = []
    for round in 0..<5 {
      let server = try workspace.serve()
      let clients = try (0..<16).map { _ in try SocketClient(workspace) }
      for (client, from) in zip(clients, next) {
        try client.send(launchLines(from..<from + 60) + "{\"type\":\"flush\"}\n")
      }
      // The server dies after a few answers, with the other clients' events anywhere between socket and disk.
      for (index, client) in clients.enumerated() {
        if index == 1 + round * 3 { try server.stop(SIGKILL) }
        guard try client.line() != nil else { continue }
        answered.formUnion((next[index]..<next[index] + 60).map { "n\($0)" })
        next[index] += 60
      }
      let stored = try workspace.rows("select id from events")
      #expect(answered.isSubset(of: stored))
      #expect(stored.count == Set(stored).count)
    }
    #expect(answered.count >= 35 * 60)
    #expect(try workspace.run("status", "--verify").code == 0)
  }
}
