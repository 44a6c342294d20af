// std::thread and std::sync: scopes, parking, panics, thread-locals, locks, barriers, Once and channels.
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{mpsc, Arc, Barrier, Condvar, Mutex, Once, OnceLock, RwLock};
use std::thread;
use std::time::Duration;

static DROPPED: AtomicUsize = AtomicUsize::new(0);

struct Counted(Vec<usize>);

impl Drop for Counted {
    fn drop(&mut self) {
        DROPPED.fetch_add(self.0.len(), Ordering::Relaxed);
    }
}

thread_local!(static OWN: RefCell<Counted> = RefCell::new(Counted(Vec::new())));

fn locks() {
    static ONCE: Once = Once::new();
    let (table, log, barrier) = (OnceLock::new(), RwLock::new(Vec::new()), Barrier::new(3));
    let (turn, changed, mut sums) = (Mutex::new(0), Condvar::new(), [0; 3]);
    thread::scope(|scope| {
        for (i, sum) in sums.iter_mut().enumerate() {
            let (table, log, barrier, turn, changed) = (&table, &log, &barrier, &turn, &changed);
            scope.spawn(move || {
                ONCE.call_once(|| println!("once"));
                log.write().unwrap().push(table.get_or_init(|| vec![1, 10, 100])[i]);
                barrier.wait();
                *sum = log.read().unwrap().iter().sum::<usize>() + i;
                let mut turn = changed.wait_while(turn.lock().unwrap(), |turn| *turn != 2 - i).unwrap();
                println!("turn {turn}");
                *turn += 1;
                changed.notify_all();
            });
        }
    });
    let timeout = changed.wait_timeout_while(turn.lock().unwrap(), Duration::from_millis(1), |_| true).unwrap().1;
    println!("{sums:?}, timed out {}", timeout.timed_out());
}

fn lifetimes() {
    let go = Arc::new(AtomicBool::new(false));
    let seen = go.clone();
    let builder = thread::Builder::new().name("parked".into()).stack_size(256 << 10);
    let parked = builder.spawn(move || {
        OWN.with_borrow_mut(|own| own.0.extend([1, 2]));
        while !seen.load(Ordering::Acquire) {
            thread::park();
        }
        thread::current().name().map(String::from)
    });
    let parked = parked.unwrap();
    thread::sleep(Duration::from_millis(1));
    go.store(true, Ordering::Release);
    parked.thread().unpark();
    println!("{:?}, dropped {}", parked.join().unwrap(), DROPPED.load(Ordering::Relaxed));

    let shared = Arc::new(Mutex::new(1));
    let theirs = shared.clone();
    let failed = thread::spawn(move || {
        let _held = theirs.lock().unwrap();
        panic!("gave up");
    });
    println!("{:?}, poisoned {}", failed.join().unwrap_err().downcast_ref::<&str>(), shared.is_poisoned());
    println!("processors {}", thread::available_parallelism().unwrap().get() > 0);
}

fn channels() {
    let (to_workers, jobs) = mpsc::sync_channel::<Box<u64>>(1);
    let (to_main, results) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    let spawn = |_| {
        let (jobs, to_main) = (jobs.clone(), to_main.clone());
        thread::spawn(move || loop {
            let Ok(job) = jobs.lock().unwrap().recv() else { break };
            to_main.send(job.pow(2).to_string()).unwrap();
        })
    };
    let workers: Vec<_> = (0..3).map(spawn).collect();
    println!("{:?}", results.recv_timeout(Duration::from_millis(1)));
    (0..40).for_each(|job| to_workers.send(Box::new(job)).unwrap());
    drop((to_workers, to_main));
    println!("{}", results.iter().map(|text| text.parse::<u64>().unwrap()).sum::<u64>());
    workers.into_iter().for_each(|worker| worker.join().unwrap());

    let (hand, take) = mpsc::sync_channel(0);
    let giver = thread::spawn(move || hand.send(String::from("by hand")).unwrap());
    println!("{}", take.recv().unwrap());
    giver.join().unwrap();
}

fn main() {
    locks();
    lifetimes();
    channels();
}
