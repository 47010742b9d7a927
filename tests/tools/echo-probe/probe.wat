;; One tool, echo_arguments, which returns the arguments that reach it. It uses no SDK.
(module
  (memory (export "memory") 1)
  (global $free (mut i32) (i32.const 0x1000))

  (data (i32.const 0x10) "echo_arguments")
  (data (i32.const 0x200)
    "{\"type\":\"object\",\"required\":[\"title\"],\"properties\":{\"title\":{\"type\":\"string\"},\"note\":{\"typ"
    "e\":\"string\"},\"value\":{\"type\":\"string\"},\"page\":{\"type\":\"integer\"},\"loud\":{\"type\":\"boolean\"}"
    ",\"tone\":{\"type\":\"string\",\"enum\":[\"soft\"]},\"tags\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}"
    "},\"rows\":{\"type\":\"array\",\"items\":{\"type\":\"object\",\"properties\":{\"id\":{\"type\":\"integer\"},\"n"
    "ote\":{\"type\":\"string\"}}}}}}")
  ;; A list of one tool: its name, no description, and its schema.
  (data (i32.const 0x60) "\70\00\00\00\01\00\00\00")
  (data (i32.const 0x70) "\10\00\00\00\0e\00\00\00" "\00\00\00\00\00\00\00\00" "\00\02\00\00\83\01\00\00")
  ;; An ok with a list of one JSON block, which the call fills in.
  (data (i32.const 0xb0) "\00\00\00\00\c0\00\00\00\01\00\00\00")
  (data (i32.const 0xc0) "\01")

  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (i32.add (global.get $free) (local.get $size)) (i32.const 7)) (i32.const -8))))

  (func (export "tabwarden:plugin/tools@1.0.0#describe") (result i32) (i32.const 0x60))

  (func (export "tabwarden:plugin/tools@1.0.0#call") (param i32 i32) (param $json i32) (param $length i32) (result i32)
    (i32.store (i32.const 0xc4) (local.get $json))
    (i32.store (i32.const 0xc8) (local.get $length))
    (i32.const 0xb0)))
