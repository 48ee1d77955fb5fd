import LaunchFormats
import LaunchModel
import LaunchText

/// The optional first line of a connection, which sets its labels, zone and source name.
enum Hello {
  static func line(for options: InputOptions, namingZone: Bool) -> String {
    JSONObjectWriter { hello in
      hello.add("type", "hello")
      hello.add("protocol", 1)
      let labels = JSONObjectWriter { for label in Label.allCases { $0.add(label.rawValue, options.labels[label]) } }
      hello.add("labels", json: labels.text)
      hello.add("properties", json: Properties.json(of: options.properties))
      hello.add("timezone", namingZone ? options.zone.name : nil)
      hello.add("source", options.source)
      hello.add("date_order", options.dateOrder?.rawValue)
      let columns = options.columns.flags
      hello.add("columns", json: columns.isEmpty ? nil : "[" + columns.map(\.json).joined(separator: ",") + "]")
      hello.add("only_process", options.onlyProcess)
    }.text + "\n"
  }

  /// The server's options, overridden by the client's. Keys that a later protocol may add are passed over.
  static func apply(_ hello: JSONValue, to options: InputOptions) throws(EventDecoder.Problem) -> InputOptions {
    func text(_ key: StaticString) -> String? {
      hello[key].flatMap { $0.kind == .null || $0.raw.isEmpty ? nil : $0.text }
    }
    var options = options
    if let version = text("protocol"), version != "1" {
      throw .init(reason: "this server speaks protocol 1, not \(version.quoted). Upgrade launchdb.")
    }
    for (key, value) in hello["labels"]?.members ?? [] where value.kind != .null && !value.raw.isEmpty {
      guard let label = Label(keyword: key.keyword) else {
        let names = Label.allCases.map(\.rawValue)
        throw .init(reason: "\(key.text.quoted) isn't a label. Use \(names.joined(separator: ", ")).")
      }
      value.withText { options.labels.set(label, to: $0) }
    }
    for (key, value) in hello["properties"]?.members ?? [] where value.kind != .null {
      options.properties[key.text] = value.text
    }
    if let name = text("timezone") {
      guard let zone = Zone(named: name) else {
        throw .init(reason: "\(name.quoted) isn't a time zone. Name one like Asia/Tokyo or +09:00.")
      }
      options.zone = zone
    }
    if let name = text("date_order") {
      guard let order = DateOrder(rawValue: name) else {
        throw .init(reason: "date_order is dmy or mdy, not \(name.quoted).")
      }
      options.dateOrder = order
    }
    if let columns = hello["columns"] {
      do { options.columns = try NamedColumns(columns.elements.map(\.text)) } catch { throw .init(reason: "\(error)") }
    }
    options.source = text("source") ?? options.source
    options.onlyProcess = text("only_process") ?? options.onlyProcess
    return options
  }
}
