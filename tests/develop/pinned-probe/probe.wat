;; One tool, run_script. Its argument is `|SCRIPT|ARGUMENTS|ELEMENT|FRAME|MARK|`, with a backtick for
;; each double quote. A MARK of one character makes it an action, and one of two shortens its timeout.
;; It answers with the value's JSON, or the message of what was thrown or went wrong.
(module
  (import "tabwarden:plugin/pinned-script@1.0.0" "run"
    (func $run (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32)))
  (memory (export "memory") 64)
  (global $free (mut i32) (i32.const 0x1000))

  (data (i32.const 0x10) "run_script")
  (data (i32.const 0x20) "pinned-script")
  (data (i32.const 0x30) "\20\00\00\00\0d\00\00\00")
  (data (i32.const 0x200) "{\"type\":\"object\",\"properties\":{\"parts\":{\"type\":\"string\"}}}")
  ;; A list of one tool, with the name, the schema and the need above.
  (data (i32.const 0x60) "\70\00\00\00\01\00\00\00")
  (data (i32.const 0x70) "\10\00\00\00\0a\00\00\00" "\00\00\00\00\00\00\00\00" "\00\02\00\00\3a\00\00\00"
    "\00\00\00\00\00\00\00\00" "\30\00\00\00\01\00\00\00")
  ;; An ok with a list of one text block.
  (data (i32.const 0xb0) "\00\00\00\00\c0\00\00\00\01\00\00\00")

  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (i32.add (global.get $free) (local.get $size)) (i32.const 7)) (i32.const -8))))

  (func (export "tabwarden:plugin/tools@1.0.0#describe") (result i32) (i32.const 0x60))

  ;; The address and the length of the nth part are at 0x300 + 8n.
  (func $split (param $at i32) (param $end i32) (local $slot i32) (local $byte i32)
    (local.set $slot (i32.const 0x2f8))
    (loop $next
      (local.set $byte (i32.load8_u (local.get $at)))
      (if (i32.eq (local.get $byte) (i32.const 0x60)) (then (i32.store8 (local.get $at) (i32.const 0x22))))
      (if (i32.eq (local.get $byte) (i32.const 0x7c))
        (then
          (i32.store offset=4 (local.get $slot) (i32.sub (local.get $at) (i32.load (local.get $slot))))
          (local.set $slot (i32.add (local.get $slot) (i32.const 8)))
          (i32.store (local.get $slot) (i32.add (local.get $at) (i32.const 1)))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end)))))

  (func (export "tabwarden:plugin/tools@1.0.0#call") (param i32 i32) (param $at i32) (param $length i32) (result i32)
    (call $split (local.get $at) (i32.add (local.get $at) (local.get $length)))
    (call $run
      (i32.load (i32.const 0x300)) (i32.load (i32.const 0x304))
      (i32.const 0) (i32.const 0)
      (i32.load (i32.const 0x308)) (i32.load (i32.const 0x30c))
      (i32.const 0x310) (i32.ne (i32.load (i32.const 0x314)) (i32.const 0))
      (i32.ne (i32.load (i32.const 0x31c)) (i32.const 0)) (i32.load (i32.const 0x318)) (i32.load (i32.const 0x31c))
      (i32.eq (i32.load (i32.const 0x324)) (i32.const 1))
      (select (i32.const 500) (i32.const 30000) (i32.eq (i32.load (i32.const 0x324)) (i32.const 2)))
      (i32.const 0x100))
    ;; The JSON and both kinds of message lie at the same place in the result.
    (i64.store (i32.const 0xc4) (i64.load (i32.const 0x108)))
    (i32.const 0xb0)))
