//! `shirr-opt`, as a user meets it.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const DOUBLE: &str = "\
func.func @double(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = arith.addf %x, %x : tensor<4xf32>
  return %y : tensor<4xf32>
}
";

const ILL_TYPED: &str = "\
func.func @wrong(%x: i32) -> i64 {
  return %x : i32
}
";

/// Two transposes that cancel around an elementwise op.
const TURNS: &str = "\
func.func @turns(%x: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %turned = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<8x16xf32>) -> tensor<16x8xf32>
  %size = tosa.abs %turned : (tensor<16x8xf32>) -> tensor<16x8xf32>
  %y = tosa.transpose %size {perms = array<i32: 1, 0>} : (tensor<16x8xf32>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}
";

/// A working folder that holds `in.mlir`.
struct Folder(TempDir);

/// What a run printed.
#[derive(Debug, PartialEq)]
struct Printed {
    output: String,
    messages: String,
}

impl Folder {
    fn with(program: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("in.mlir", program);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shirr-opt"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("RUST_LOG");
        command
    }

    /// Runs the command and checks its exit status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Printed {
        finish(&mut self.command(arguments), status)
    }

    /// The output of a run that succeeds and says nothing else.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let printed = self.run(arguments, 0);
        assert_eq!(printed.messages, "");
        printed.output
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, message: &str) {
        assert_has(&self.run(arguments, status).messages, message);
    }
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> Printed {
    let done = command.output().unwrap();
    let [output, messages] = [done.stdout, done.stderr].map(|s| String::from_utf8(s).unwrap());
    assert_eq!(done.status.code(), Some(status), "{messages}");
    Printed { output, messages }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// `count` functions, no two of which are alike.
fn many_functions(count: usize) -> String {
    let function =
        |n: usize| TURNS.replace("16", &(n + 2).to_string()).replace("@turns", &format!("@f{n}"));
    (0..count).map(function).collect()
}

#[test]
fn without_passes_it_prints_a_file_or_standard_input() {
    let folder = Folder::with(DOUBLE);
    let expected = "\
module {
  func.func @double(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = arith.addf %arg0, %arg0 : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}

";
    assert_eq!(folder.output("in.mlir"), expected);
    for arguments in ["", "- -o -"] {
        let mut command = folder.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(DOUBLE.as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, expected.as_bytes());
    }
}

#[test]
fn the_status_says_who_is_at_fault() {
    let folder = Folder::with(DOUBLE);
    folder.expect("missing.mlir", 1, "cannot read 'missing.mlir'");
    folder.expect("in.mlir -o missing/out.mlir", 1, "cannot write 'missing/out.mlir'");
    folder.expect("in.mlir in.mlir", 2, "name the output with -o");
    folder.expect("in.mlir -O --report report.json", 2, "use --report=FILE");
    folder.expect("in.mlir --syntax=llvm23", 2, "llvm22, llvm24");
    folder.expect("in.mlir -O --target=z80", 2, "native");
    folder.expect("in.mlir --target=native", 2, "--target needs --optimize");
}

#[test]
fn help_shows_values_only_where_they_matter() {
    let help = Folder::with("").output("--help");
    for part in ["-O, --optimize\n", "--check ", "use-32-bit=false|true", "Examples:"] {
        assert_has(&help, part);
    }
}

#[test]
fn bad_input_is_located_and_leaves_the_output_file_alone() {
    let truncated = &DOUBLE[..DOUBLE.find(", %x").unwrap()];
    for (program, place) in [(truncated, "in.mlir:2:"), (ILL_TYPED, "in.mlir:2:3: error: ")] {
        let folder = Folder::with(program);
        folder.write("out.mlir", "earlier");
        let printed = folder.run("-O in.mlir -o out.mlir", 1);
        assert!(printed.messages.starts_with(place), "{printed:?}");
        folder.run("in.mlir -o new.mlir", 1);
        assert_eq!(folder.read("out.mlir"), "earlier");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2, "a draft was left behind");
    }
}

#[test]
fn the_output_may_replace_the_input() {
    // Hex weights are copied from the input while the output is being written.
    let weights: String = (0..=255u8).map(|byte| format!("{byte:02X}")).collect();
    let folder = Folder::with(format!("arith.constant dense<\"0x{weights}\"> : tensor<256xi8>"));
    let expected = folder.output("in.mlir");
    assert_has(&expected, &weights);
    assert_eq!(folder.output("in.mlir -o in.mlir"), "");
    assert_eq!(folder.read("in.mlir"), expected);
}

#[cfg(unix)]
#[test]
fn devices_and_links_are_written_through() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let folder = Folder::with(DOUBLE);
    assert_eq!(folder.output("in.mlir -o /dev/null"), "");
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    folder.write("real.mlir", "earlier");
    symlink("real.mlir", folder.0.path().join("link.mlir")).unwrap();
    folder.output("in.mlir -o link.mlir");
    assert_eq!(folder.read("real.mlir"), folder.output("in.mlir"));
}

#[cfg(unix)]
#[test]
fn a_redirected_stream_is_not_replaced() {
    let folder = Folder::with(DOUBLE);
    for name in ["/dev/stdout", "/dev/stderr", "/dev/fd/1"] {
        folder.write("log", "earlier\n");
        let log = || fs::File::options().append(true).open(folder.0.path().join("log")).unwrap();
        finish(folder.command(&format!("in.mlir -o {name}")).stdout(log()).stderr(log()), 0);
        assert_eq!(folder.read("log"), format!("earlier\n{}", folder.output("in.mlir")));
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    // The output is larger than a pipe's buffer.
    let folder = Folder::with(many_functions(1000));
    let mut command = folder.command("in.mlir");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn flags_take_llvms_forms() {
    let folder = Folder::with(DOUBLE);
    let generic = folder.output("in.mlir --convert-elementwise-to-linalg --mlir-print-op-generic");
    assert_has(&generic, "\"linalg.generic\"");
    for arguments in [
        "-convert-elementwise-to-linalg -mlir-print-op-generic=true in.mlir",
        "-pass-pipeline=builtin.module(convert-elementwise-to-linalg) -mlir-print-op-generic in.mlir",
    ] {
        assert_eq!(folder.output(arguments), generic);
    }
    assert_eq!(folder.output("in.mlir -mlir-print-op-generic=0"), folder.output("in.mlir"));
    folder.output("in.mlir -o=out.mlir");
    assert_eq!(folder.read("out.mlir"), folder.output("in.mlir"));
}

#[test]
fn passes_run_in_the_order_given() {
    let arguments = "in.mlir --cse --pass-pipeline=lower-tosa,fuse --cse --mlir-print-ir-after-all";
    let messages = Folder::with(TURNS).run(arguments, 0).messages;
    let passes: Vec<_> = messages
        .lines()
        .filter_map(|line| line.split_once("IR Dump After ")?.1.split(' ').next())
        .collect();
    assert_eq!(passes, ["simplify", "lower-tosa", "fuse", "simplify"]);
}

#[test]
fn an_unknown_pass_suggests_the_nearest() {
    let folder = Folder::with(DOUBLE);
    folder.expect("in.mlir --optimise", 2, "'--optimize'");
    folder.expect("in.mlir --one-shot-bufferize", 2, "no pass or flag has this name");
    folder.expect("in.mlir -canonicalise", 2, "'--canonicalize'");
    folder.expect("in.mlir --pass-pipeline=builtin.module(lower-tossa)", 2, "mean 'lower-tosa'?");
}

#[test]
fn pass_options_are_honoured_or_refused() {
    let folder = Folder::with(
        "func.func @f(%x: i32, %scale: i32, %shift: i8) -> i32 {
          %y = tosa.apply_scale %x, %scale, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
          return %y : i32
        }",
    );
    let stays = |arguments| folder.output(arguments).contains("tosa.apply_scale");
    assert!(stays("in.mlir --tosa-to-arith"));
    assert!(!stays("in.mlir --tosa-to-arith=include-apply-rescale=true"));
    folder.expect("in.mlir --tosa-to-arith=use-32-bit=perhaps", 2, "'use-32-bit=perhaps'");
    folder.expect("in.mlir --pass-pipeline=decompose{fast=true}", 2, "it takes no options");
}

#[test]
fn syntax_converts_both_ways() {
    let folder = Folder::with(TURNS);
    folder.output("in.mlir --syntax=llvm24 -o new.mlir");
    assert_has(&folder.read("new.mlir"), "perms([1, 0])");
    assert_eq!(folder.output("new.mlir"), folder.read("new.mlir"));
    assert_eq!(folder.output("new.mlir --syntax=llvm22"), folder.output("in.mlir"));
}

#[test]
fn a_bad_part_does_not_stop_the_others() {
    let folder = Folder::with(format!("{DOUBLE}// -----\n{ILL_TYPED}// -----\n{TURNS}"));
    let printed = folder.run("in.mlir --split-input-file", 1);
    assert_has(&printed.messages, "in.mlir:7:3: error: ");
    let parts: Vec<_> = printed.output.split("// -----\n").collect();
    assert!(
        matches!(parts[..], [a, "", b] if a.contains("@double") && b.contains("@turns")),
        "{parts:?}"
    );
}

#[test]
fn expected_errors_are_matched_part_by_part() {
    let check = |second: &str, status| {
        let folder = Folder::with(format!("{DOUBLE}// -----\n{second}"));
        folder.run("in.mlir --split-input-file --verify-diagnostics", status).messages
    };
    let expectation = "// expected-error @+2 {{i64}}\n";
    assert_eq!(check(&format!("{expectation}{ILL_TYPED}"), 0), "");
    assert_has(&check(ILL_TYPED, 1), "in.mlir:7:3: error: unexpected error");
    assert_has(&check(&format!("{expectation}{DOUBLE}"), 1), "\"i64\" was not produced");
}

#[test]
fn reports_take_their_format_from_the_name() {
    let folder = Folder::with(TURNS);
    let program = folder.output("-O --check in.mlir");
    let printed = folder.run("-O in.mlir --report", 0);
    assert_eq!(printed.output, program);
    assert_has(&printed.messages, "Lower bound");
    folder.expect("in.mlir --lower-tosa --report", 0, "warning: no block was optimised");
    for name in ["report.txt", "report.json", "report.HTML"] {
        assert_eq!(folder.output(&format!("-O in.mlir --report={name}")), program);
    }
    assert_eq!(folder.read("report.txt"), printed.messages);
    assert_has(&folder.read("report.HTML"), "<svg");
    let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    assert_eq!(report["file"], "in.mlir");
    assert!(report["cost_after"].as_u64().unwrap() < report["cost_before"].as_u64().unwrap());
}

#[test]
fn the_egraph_is_dumped_as_dot_or_json() {
    let folder = Folder::with(TURNS);
    folder.output("-O in.mlir --dump-egraph=graph.dot");
    assert!(folder.read("graph.dot").starts_with("digraph"));
    folder.output("-O in.mlir --dump-egraph=graph.json");
    let graph: serde_json::Value = serde_json::from_str(&folder.read("graph.json")).unwrap();
    assert!(graph["nodes"].as_object().unwrap().len() >= 4, "{graph}");
}

#[test]
fn completions_offer_the_passes() {
    let folder = Folder::with("");
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert_has(&folder.output(&format!("--completions={shell}")), "lower-tosa");
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let folder = Folder::with(many_functions(1000));
    let parallel = finish(folder.command("-O in.mlir").env("RAYON_NUM_THREADS", "4"), 0).output;
    assert_eq!(parallel.matches("func.func").count(), 1000);
    assert!(parallel == folder.output("-O in.mlir --mlir-disable-threading"));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let program = format!("{DOUBLE}// -----\n{ILL_TYPED}// -----\n{TURNS}");
    let run = |text: &str| Folder::with(text).run("in.mlir --split-input-file", 1);
    assert_eq!(run(&format!("\u{FEFF}{}", program.replace('\n', "\r\n"))), run(&program));
}

#[test]
fn diagnostics_name_the_cause_and_the_way_out() {
    let function = |op| format!("func.func @f(%x: tensor<2x3xf32>) {{\n  %y = {op}\n  return\n}}");
    let numbers = "1, ".repeat(100_000);
    let inputs: [(&str, Vec<u8>); 5] = [
        ("bytecode", b"ML\xEFR\x0DMLIR22.1.8\0\x01".into()),
        (
            "old_tosa",
            function(
                "tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>",
            )
            .into(),
        ),
        ("tflite_op", function(r#""tfl.unique"(%x) : (tensor<2x3xf32>) -> tensor<?xf32>"#).into()),
        (
            "long_line",
            format!("arith.constant dense<[{numbers}oops, {numbers}1]> : tensor<200002xi8>").into(),
        ),
        ("note", function("math.exp %x : tensor<3x2xf32>").into()),
    ];
    for (name, input) in inputs {
        insta::assert_snapshot!(name, Folder::with(input).run("in.mlir", 1).messages);
    }
}

#[test]
fn a_default_that_the_custom_form_leaves_out_still_round_trips() {
    let folder = Folder::with(
        "func.func @f(%n: index) {
          %one = arith.constant 1 : index
          scf.forall (%i) = (0) to (%n) step (%one) {}
          return
        }",
    );
    assert_has(&folder.output("in.mlir --verify-roundtrip"), "scf.forall");
}
