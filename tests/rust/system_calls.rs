// The parts of std that reach the system: input, files, the environment, clocks and exit.
// args: one "two words"
// exit: 3
use std::io::{BufRead, Read, Seek, SeekFrom, Write};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, io, sync, thread};

thread_local!(static VISITS: std::cell::RefCell<Vec<u32>> = Default::default());

fn files() -> io::Result<()> {
    fs::create_dir_all("scratch/inner")?;
    fs::write("scratch/a.txt", "alpha\nbeta\n")?;
    let mut file = fs::OpenOptions::new().read(true).append(true).open("scratch/a.txt")?;
    writeln!(file, "gamma")?;
    file.seek(SeekFrom::Start(6))?;
    let mut rest = String::new();
    file.read_to_string(&mut rest)?;
    println!("{rest:?} of {} bytes", file.metadata()?.len());
    fs::rename("scratch/a.txt", "scratch/b.txt")?;
    fs::copy("scratch/b.txt", "scratch/c.txt")?;
    let mut names: Vec<_> = fs::read_dir("scratch")?.map(|entry| entry.unwrap()).map(|entry| (entry.file_name(), entry.path().is_dir())).collect();
    names.sort();
    println!("{names:?}");
    println!("{}", fs::read("scratch/none").unwrap_err());
    fs::remove_dir_all("scratch")
}

fn main() {
    println!("{:?}", env::args().skip(1).collect::<Vec<_>>());
    println!("{:?}", env::var("NO_SUCH_VARIABLE"));
    let sum: f64 = io::stdin().lock().lines().map(|line| line.unwrap().trim().parse::<f64>().unwrap()).sum();
    println!("{sum} {:.4}", sum.powf(0.3).sin());
    files().unwrap();

    let start = Instant::now();
    thread::sleep(Duration::from_millis(1));
    println!("{} {}", start.elapsed() >= Duration::from_millis(1), SystemTime::now() > SystemTime::UNIX_EPOCH);

    let (sender, receiver) = sync::mpsc::channel();
    sender.send(sync::Arc::new(sync::Mutex::new(u128::MAX / 3))).unwrap();
    println!("{} {:?}", receiver.recv().unwrap().lock().unwrap(), thread::current().name());
    VISITS.with(|visits| visits.borrow_mut().push(1));
    println!("{}", thread::available_parallelism().is_ok());
    std::process::exit(3);
}
