//! DePlot: what can keep it from running, and its stock text. `tests/python/test_deplot.py` has its reading of axes.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use chartlint::internal::{Deplot, Device, Setup, weights};

use crate::*;

fn project() -> Project {
    Project::new().with("a.png", fixture("clean.bars.png"))
}

/// A run with an empty hub cache, and with this listener as the hub.
fn command(project: &Project, hub: &TcpListener, arguments: &str) -> Command {
    let mut command = project.command(arguments);
    command.env("HF_HOME", project.path(".hub")).env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap()));
    command.env_remove("HF_HUB_CACHE").env_remove("HF_HUB_OFFLINE").env("NO_PROXY", "127.0.0.1");
    command
}

fn hub() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

#[track_caller]
fn assert_never_called(hub: &TcpListener) {
    hub.set_nonblocking(true).unwrap();
    assert!(hub.accept().is_err());
}

/// Without ONNX Runtime, that is the fault which is reported first.
fn or_no_runtime(message: &str) -> &str {
    if Project::new().run("runtime").out.trim() == "ONNX Runtime" { message } else { "DePlot needs ONNX Runtime" }
}

#[test]
fn nothing_is_downloaded_unless_deplot_was_asked_for() {
    let (project, hub) = (project(), hub());
    assert_eq!(Run::of(&mut command(&project, &hub, "check a.png")).status, 0);
    assert_never_called(&hub);
    assert!(!project.path(".hub").exists());
}

#[test]
fn what_is_missing_is_named_before_any_download() {
    let project = project().with("other/model.safetensors", "some other model");
    let cases = [
        ("", Some(("ORT_DYLIB_PATH", "")), "install it with `pip install 'chartlint[cpu]'`"),
        ("", Some(("ORT_DYLIB_PATH", "absent.so")), "ORT_DYLIB_PATH=absent.so cannot be loaded"),
        ("", Some(("HF_HUB_OFFLINE", "1")), or_no_runtime("HF_HUB_OFFLINE forbids a download")),
        (" --device cuda", Some(("CUDA_VISIBLE_DEVICES", "-1")), or_no_runtime("or pass --device cpu")),
        (" --model-dir absent", None, or_no_runtime("--model-dir must hold model.safetensors")),
        (" --model-dir other", None, or_no_runtime("model.safetensors is not DePlot's weights: it has 16 bytes")),
    ];
    for (options, variable, message) in cases {
        let hub = hub();
        let run = Run::of(command(&project, &hub, &format!("axes --extractor deplot{options}")).envs(variable));
        run.assert_fails_with(message);
        assert_eq!(run.out, "");
        assert_never_called(&hub);
    }
}

#[test]
fn deplot_is_not_asked_for_values_that_colours_show() {
    let (project, hub) = (Project::new().with("a.svg", fixture("discretized-scale.grid.svg")), hub());
    for call in ["table", "redraw -o b.svg"] {
        let run = Run::of(&mut command(&project, &hub, &format!("{call} --extractor deplot a.svg")));
        run.assert_fails_with("values are not read from colours");
    }
    assert_never_called(&hub);
}

#[test]
fn cuda_that_is_not_there_is_an_error_with_either_extractor() {
    let run = Run::of(project().command("check --device cuda").env("CUDA_VISIBLE_DEVICES", "-1"));
    run.assert_fails_with(or_no_runtime("--device cuda was asked for"));
}

#[test]
fn a_failed_download_says_what_to_do() {
    let cases: [(&[&str], &str); 4] = [
        (&[""], "Check the network and HF_ENDPOINT"),
        (&["HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"], "the server answered 404"),
        (&["HTTP/1.1 200 OK\r\nContent-Length: 14\r\n\r\n<h1>Login</h1>"], "The download was deleted"),
        (
            &[
                "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nstart",
                "HTTP/1.1 206 Partial\r\nContent-Length: 94\r\n\r\n",
            ],
            "stopped after 5 of 1129177976 bytes",
        ),
    ];
    for (replies, message) in cases {
        let (project, hub) = (project(), hub());
        let mut command = command(&project, &hub, "check --extractor deplot");
        std::thread::spawn(move || {
            for (reply, stream) in replies.iter().zip(hub.incoming().flatten()) {
                BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
                (&stream).write_all(reply.as_bytes()).unwrap();
            }
        });
        Run::of(&mut command).assert_fails_with(or_no_runtime(message));
    }
}

/// `python -m training.deplot.reference` wrote each text. The weights are downloaded if need be.
#[test]
#[ignore = "needs ONNX Runtime and 1.1 GB of weights: .ci/run asks for it"]
fn with_the_adapter_off_the_text_is_exactly_pytorchs() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut model = Deplot::new(Setup { weights: weights(None).unwrap(), device: Device::Cpu, threads });
    for name in ["ages", "bars", "months", "wide", "years"] {
        let stem = repository().join("fixtures/deplot").join(name);
        let picture = image::open(stem.with_extension("png")).unwrap().into_rgb8();
        let expected = std::fs::read_to_string(stem.with_extension("txt")).unwrap();
        assert_eq!(model.text(&picture).unwrap().unwrap() + "\n", expected, "{name}");
    }
}
