//! `shirr-run` and `--check`, as a user meets them.

use std::fs;
use std::process::Command;

use shirr::ir::Source;
use shirr::passes::Pass;
use shirr_cli::opt::Tool;
use tempfile::TempDir;

const ADD: &str = "
func.func @add(%x: tensor<?x2xi16>, %y: i16) -> (tensor<?x2xi16>, i16) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2xi16>
  %ys = tensor.splat %y[%n] : tensor<?x2xi16>
  %sum = arith.addi %x, %ys : tensor<?x2xi16>
  %ratio = arith.divsi %y, %y : i16
  return %sum, %ratio : tensor<?x2xi16>, i16
}";

const PLUS_ZERO: &str = "
func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
  %zero = arith.constant dense<0.0> : tensor<64xf32>
  %y = arith.addf %x, %zero : tensor<64xf32>
  return %y : tensor<64xf32>
}";

/// A working and temporary folder that holds `a.mlir`, `b.mlir` and so on.
struct Folder(TempDir);

impl Folder {
    fn with(programs: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in ('a'..).zip(programs) {
            fs::write(folder.path().join(format!("{name}.mlir")), text).unwrap();
        }
        Self(folder)
    }

    /// Runs the command, checks its exit status, and gives its output and then its messages.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shirr-run"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("TMPDIR", self.0.path());
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        text
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, expected: &str) {
        let text = self.run(arguments, status);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn prints_a_line_for_each_result() {
    let text = Folder::with(&[ADD]).run("a.mlir --input=2x2xi16=1,2,3,32767 --input=i16=1", 0);
    assert_eq!(text, "2x2xi16=2,3,4,-32768\ni16=1\n");
}

#[test]
fn results_saved_to_files_read_back() {
    let folder = Folder::with(&[ADD]);
    let text =
        folder.run("a.mlir --input=1x2xi16=-7,9 --input=i16=2 --output=@x.npy --output=@y.txt", 0);
    assert_eq!(text, "");
    assert_eq!(folder.run("a.mlir --input=@x.npy --input=@y.txt", 0), "1x2xi16=-4,12\ni16=1\n");
}

#[test]
fn reads_big_endian_column_major_npy() {
    let folder = Folder::with(&[ADD]);
    let header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }\n";
    let data = [0, 1, 0, 3, 0, 2, 1, 0];
    let file =
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat();
    fs::write(folder.0.path().join("x.npy"), &file).unwrap();
    folder.expect("a.mlir --input=@x.npy --input=i16=1", 0, "2x2xi16=2,3,4,257");
    fs::write(folder.0.path().join("x.npy"), &file[..file.len() - 1]).unwrap();
    folder.expect("a.mlir --input=@x.npy --input=i16=1", 1, "expected 8 bytes");
}

#[test]
fn faults_are_explained() {
    let folder = Folder::with(&[ADD]);
    folder.expect(
        "a.mlir --input=1x2xi16=1 --input=i16=0",
        1,
        "a.mlir:7:12: error: 'arith.divsi' op meets a division by zero",
    );
    folder.expect(
        "a.mlir --input=1x3xi16=1 --input=i16=1",
        1,
        "expected input 1 to be tensor<?x2xi16>",
    );
    folder.expect("a.mlir --input=1x2xi16=1", 1, "needs input 2, of type i16");
    folder.expect("a.mlir --entry=sub", 1, "the functions with a body are: @add");
    folder.expect("a.mlir --input=@missing.npy", 1, "cannot read 'missing.npy'");
    folder.expect("a.mlir --input=2xi8=1,2,3", 2, "expected 2 values");
    folder.expect("a.mlir --input=i8=256", 2, "expected a value of type i8");
    folder.expect("a.mlir --input=x.npy", 2, "write @x.npy");
    folder.expect("a.mlir --compare a.mlir --draws=0", 2, "0 is not in 1..");
    folder.expect("--help", 0, "Examples:");
}

#[test]
fn a_difference_is_shown_and_its_inputs_reproduce_it() {
    let folder = Folder::with(&[PLUS_ZERO, &PLUS_ZERO.replace("return %y", "return %x")]);
    folder.expect("a.mlir --compare a.mlir", 0, "The programs agree");
    let text = folder.run("a.mlir --compare b.mlir", 1);
    assert!(text.contains("is 0.0 in the first program, but -0.0 in the second"), "{text}");
    let (_, flags) = text.split_once("shirr-run FILE").unwrap();
    assert_ne!(
        folder.run(&format!("a.mlir {flags}"), 0),
        folder.run(&format!("b.mlir {flags}"), 0)
    );
}

/// Takes `x + 0.0` for `x`, which is wrong for -0.0 alone.
static DROP_ZERO_ADDENDS: Pass = Pass {
    name: "drop-zero-addends",
    aliases: &[],
    summary: "",
    options: &[],
    run: |module, root, _| {
        let sums: Vec<_> =
            module.walk(root).filter(|&op| module.is(op, &shirr::arith::ADDF)).collect();
        sums.into_iter().for_each(|op| module.replace_op(op, [module.operands(op)[0]]));
        Ok(())
    },
};

#[test]
fn check_catches_a_wrong_rewrite_unless_flags_allow_it() {
    let compile = |text: String| {
        let tool = Tool { passes: vec![&DROP_ZERO_ADDENDS], ..Tool::default() };
        let mut job = tool.job(["--drop-zero-addends", "--check"]).unwrap();
        job.transform(Source::new("in.mlir", text)).map(drop).map_err(|failure| failure.to_string())
    };
    let message = compile(PLUS_ZERO.into()).unwrap_err();
    assert!(message.contains("the programs differ in @f"), "{message}");
    let saved = std::path::Path::new(message.split_once("--input=@").unwrap().1);
    fs::remove_file(saved).and_then(|()| fs::remove_dir(saved.parent().unwrap())).unwrap();
    assert_eq!(compile(PLUS_ZERO.replace("%zero :", "%zero fastmath<nsz> :")), Ok(()));
}
