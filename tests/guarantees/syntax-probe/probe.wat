;; One tool, syntax_probe, which passes its argument `s` to `syntax-error` and does nothing else.
;; It answers "valid", "invalid" or "error". It cuts the source out of {"s":"…"} with no parser,
;; so that may hold nothing that JSON escapes.
(module
  (import "tabwarden:plugin/page-eval@1.0.0" "syntax-error" (func $check (param i32 i32 i32)))
  (memory (export "memory") 4)
  (global $free (mut i32) (i32.const 0x1000))

  (data (i32.const 0x10) "syntax_probe")
  (data (i32.const 0x20) "page-eval")
  (data (i32.const 0x30) "invalid")
  (data (i32.const 0x40) "error")
  (data (i32.const 0x200) "{\"type\":\"object\",\"properties\":{\"s\":{\"type\":\"string\"}}}")
  ;; A list of one capability.
  (data (i32.const 0x50) "\20\00\00\00\09\00\00\00")
  ;; A list of one tool: its name, no description, its schema, nothing positional, and what it needs.
  (data (i32.const 0x60) "\70\00\00\00\01\00\00\00")
  (data (i32.const 0x70) "\10\00\00\00\0c\00\00\00" "\00\00\00\00\00\00\00\00" "\00\02\00\00\36\00\00\00"
    "\00\00\00\00\00\00\00\00" "\50\00\00\00\01\00\00\00")
  ;; An ok with a list of one text block, which $answer fills in.
  (data (i32.const 0xb0) "\00\00\00\00\c0\00\00\00\01\00\00\00")

  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (i32.add (global.get $free) (local.get $size)) (i32.const 7)) (i32.const -8))))

  (func $answer (param $text i32) (param $length i32) (result i32)
    (i32.store (i32.const 0xc4) (local.get $text))
    (i32.store (i32.const 0xc8) (local.get $length))
    (i32.const 0xb0))

  (func (export "tabwarden:plugin/tools@1.0.0#describe") (result i32) (i32.const 0x60))

  (func (export "tabwarden:plugin/tools@1.0.0#call") (param i32 i32) (param $json i32) (param $length i32) (result i32)
    (call $check (i32.add (local.get $json) (i32.const 6)) (i32.sub (local.get $length) (i32.const 8)) (i32.const 0x100))
    (if (i32.load8_u (i32.const 0x100)) (then (return (call $answer (i32.const 0x40) (i32.const 5)))))
    (if (i32.load8_u (i32.const 0x104)) (then (return (call $answer (i32.const 0x30) (i32.const 7)))))
    (call $answer (i32.const 0x32) (i32.const 5))))
