// What Swift adds to the C headers, for their macros and variadic functions.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

@_exported import CDarwin

public var errno: Int32 {
  get { 0 }
  set {}
}

public let S_IFMT: mode_t = 0o170000
public let S_IFIFO: mode_t = 0o010000
public let S_IFDIR: mode_t = 0o040000
public let S_IFREG: mode_t = 0o100000
public let S_IFSOCK: mode_t = 0o140000
public let CLOCK_MONOTONIC = _CLOCK_MONOTONIC
public var SIG_DFL: sig_t? { nil }
public var SIG_IGN: sig_t { fatalError() }

public func open(_: UnsafePointer<CChar>, _: Int32) -> Int32 { 0 }
public func open(_: UnsafePointer<CChar>, _: Int32, _: mode_t) -> Int32 { 0 }
public func fcntl(_: Int32, _: Int32) -> Int32 { 0 }
public func fcntl(_: Int32, _: Int32, _: Int32) -> Int32 { 0 }
public func fcntl(_: Int32, _: Int32, _: UnsafeMutableRawPointer) -> Int32 { 0 }
