import LaunchModel
import LaunchQuery

extension [BuildContents.Change] {
  /// `Added Ads.framework; Maps.framework 4.1 → 5.0`.
  var phrase: String {
    let words = prefix(20).map { change in
      switch change {
      case .added(let name, _): "added \(name)"
      case .removed(let name, _): "removed \(name)"
      case .updated(let name, let before, let after): "\(name) \(before ?? "no version") → \(after ?? "no version")"
      case .grew(_, let before, let after): "the executable grew from \(before.bytes) to \(after.bytes)"
      }
    }
    let text = (words + (count > 20 ? ["and \(count - 20) more"] : [])).joined(separator: "; ")
    return if case .updated = first { text } else { text.capitalizedFirst }
  }

  var value: Value {
    let objects = map { change in
      let cells: [String?] =
        switch change {
        case .added(let name, let version): [name.json, "added".json, nil, version?.json]
        case .removed(let name, let version): [name.json, "removed".json, version?.json, nil]
        case .updated(let name, let before, let after): [name.json, "updated".json, before?.json, after?.json]
        case .grew(let name, let before, let after): [name.json, "grew".json, String(before), String(after)]
        }
      return JSONObjectWriter { object in
        for (key, cell) in zip(["name", "change", "before", "after"], cells) { object.add(key, json: cell ?? "null") }
      }.text
    }
    return .json("[\(objects.joined(separator: ","))]", text: phrase)
  }
}
