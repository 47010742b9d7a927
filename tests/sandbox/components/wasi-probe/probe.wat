;; One tool, wasi_probe, which says for each of three things whether WASI gave it any.
;; It is text because the bundled plugins' Rust target has no WASI.
(module
  (import "wasi:filesystem/preopens@0.2.0" "get-directories" (func $folders (param i32)))
  (import "wasi:cli/environment@0.2.0" "get-environment" (func $variables (param i32)))
  (import "wasi:sockets/tcp-create-socket@0.2.0" "create-tcp-socket" (func $socket (param i32 i32)))
  (memory (export "memory") 4)

  (data (i32.const 0x10) "wasi_probe")
  (data (i32.const 0x20) "{\"type\":\"object\"}")
  (data (i32.const 0x40) "folder=? variable=? socket=?")
  ;; A list of one tool, whose name and schema are the strings above.
  (data (i32.const 0x60) "\70\00\00\00\01\00\00\00")
  (data (i32.const 0x70) "\10\00\00\00\0a\00\00\00" "\00\00\00\00\00\00\00\00" "\20\00\00\00\11\00\00\00")
  ;; An ok with a list of one text block, the answer above.
  (data (i32.const 0xb0) "\00\00\00\00\c0\00\00\00\01\00\00\00")
  (data (i32.const 0xc0) "\00\00\00\00\40\00\00\00\1c\00\00\00")

  ;; Nothing that the host writes is read but the lengths, so one buffer does for all.
  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 0x1000))

  (func $answer (param $at i32) (param $has i32)
    (i32.store8 (local.get $at) (select (i32.const 0x31) (i32.const 0x30) (local.get $has))))

  (func (export "tabwarden:plugin/tools@1.0.0#describe") (result i32) (i32.const 0x60))

  (func (export "tabwarden:plugin/tools@1.0.0#call") (param i32 i32 i32 i32) (result i32)
    (call $folders (i32.const 0x100))
    (call $answer (i32.const 0x47) (i32.load (i32.const 0x104)))
    (call $variables (i32.const 0x100))
    (call $answer (i32.const 0x52) (i32.load (i32.const 0x104)))
    (call $socket (i32.const 0) (i32.const 0x100))
    (call $answer (i32.const 0x5b) (i32.eqz (i32.load8_u (i32.const 0x100))))
    (i32.const 0xb0)))
