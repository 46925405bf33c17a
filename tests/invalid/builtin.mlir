// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{'builtin.module' op region should have no arguments}}
module {
^entry(%x: i1):
}

// -----

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'version'}}
module attributes {version = 1} {}

// -----

// expected-error @below {{'builtin.unrealized_conversion_cast' op expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()
