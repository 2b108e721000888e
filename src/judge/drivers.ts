/**
 * The first process of the sandbox, for each language. It builds a program once, and forks for each test, which is
 * many times faster than a sandbox for each. Being process 1, it cannot be killed or stopped from inside.
 *
 * It reads a line of limits (CPU and wall milliseconds, memory and output bytes, processes, whether to go on after a
 * test runs out of time), and then the program and each input, each after a line with its length. It writes a line for
 * each test: the wait status, the CPU milliseconds and the output in hexadecimal. A program that does not build gives
 * one line with the status -1 and the messages.
 */

export const C_DRIVER = String.raw`
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static long cpu, wall, memory, output, processes, patient, used;

static void kill_all(int signal) { kill(-1, SIGKILL); }

static void limit(int resource, long most) { setrlimit(resource, &(struct rlimit){most, most}); }

static void start_timer(int clock, long ms) {
  setitimer(clock, &(struct itimerval){.it_value = {ms / 1000, ms % 1000 * 1000}}, NULL);
}

static int receive(const char *name) {
  long length;
  if (scanf("%ld", &length) != 1) return 0;
  getchar();
  unlink(name);
  FILE *file = fopen(name, "w");
  while (length-- > 0) putc(getchar(), file);
  return fclose(file) == 0;
}

static int run(char **command, int is_build) {
  int status;
  struct rusage usage;
  unlink("output");
  pid_t child = fork();
  if (child == 0) {
    dup2(open(is_build ? "/dev/null" : "input", O_RDONLY), 0);
    dup2(creat("output", 0600), 1);
    dup2(is_build ? 1 : open("/dev/null", O_WRONLY), 2);
    limit(RLIMIT_AS, is_build ? 1L << 30 : memory);
    limit(RLIMIT_FSIZE, is_build ? 1L << 25 : output);
    limit(RLIMIT_NPROC, processes);
    limit(RLIMIT_CORE, 0);
    /* A variable that was never set then holds the same rubbish at each run. */
    personality(ADDR_NO_RANDOMIZE);
    if (!is_build) start_timer(ITIMER_PROF, cpu);
    execvp(command[0], command);
    _exit(127);
  }
  start_timer(ITIMER_REAL, is_build ? 10000 : wall);
  wait4(child, &status, 0, &usage);
  kill_all(0);
  while (wait(NULL) > 0) continue;
  used = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
  return status;
}

static void report(int status) {
  FILE *file = fopen("output", "r");
  printf("%d %ld ", status, used);
  for (long i = 0, byte; file && i < output && (byte = getc(file)) != EOF; i++) printf("%02lx", byte);
  if (file) fclose(file);
  puts("");
  fflush(stdout);
}

int main(void) {
  if (getpid() != 1) return 1;
  signal(SIGALRM, kill_all);
  scanf("%ld %ld %ld %ld %ld %ld", &cpu, &wall, &memory, &output, &processes, &patient);
  receive("program.c");
  char *build[] = {"gcc", "-w", "-std=c99", "-pedantic", "-fmax-errors=5", "program.c", "-lm", "-o", "program", NULL};
  if (run(build, 1) != 0) return report(-1), 0;
  while (receive("input")) {
    int status = run((char *[]){"./program", NULL}, 0);
    report(status);
    if (!patient && (status == SIGPROF || status == SIGKILL)) break;
  }
  return 0;
}
`;

export const PYTHON_DRIVER = String.raw`
import _signal as signal, os, resource, sys

def kill_all(*_):
    try:
        os.kill(-1, signal.SIGKILL)
    except ProcessLookupError:
        pass

def run_child(code):
    os.dup2(os.open('input', os.O_RDONLY), 0)
    os.dup2(os.open('output', os.O_WRONLY), 1)
    os.dup2(os.open('/dev/null', os.O_WRONLY), 2)
    for name, most in (('AS', memory), ('FSIZE', output), ('NPROC', processes), ('CORE', 0)):
        resource.setrlimit(getattr(resource, 'RLIMIT_' + name), (most, most))
    for number in (signal.SIGALRM, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, cpu / 1000)
    sys.stdin, sys.stdout = open(0), open(1, 'w')
    main = sys.modules['__main__'] = type(sys)('__main__')
    status = 1
    try:
        try:
            exec(code, main.__dict__)
            status = 0
        except SystemExit as stop:
            status = int(bool(stop.code))
        if 'threading' in sys.modules:
            sys.modules['threading']._shutdown()
        sys.stdout.flush()
    finally:
        os._exit(status)

def save(name, content):
    if os.path.lexists(name):
        os.unlink(name)
    with open(name, 'wb') as file:
        file.write(content)

def report(status, used, content):
    print(status, used, content[:output].hex(), flush=True)

assert os.getpid() == 1
signal.signal(signal.SIGALRM, kill_all)
job = sys.stdin.buffer
cpu, wall, memory, output, processes, patient = map(int, job.readline().split())
source, *inputs = [job.read(int(length)) for length in job]
resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
try:
    code = compile(source, 'program.py', 'exec')
except Exception as error:
    report(-1, 0, repr(error).encode())
    inputs = []
for content in inputs:
    save('input', content)
    save('output', b'')
    with open('output', 'rb') as written:
        child = os.fork()
        if child == 0:
            run_child(code)
        signal.setitimer(signal.ITIMER_REAL, wall / 1000)
        _, status, usage = os.wait4(child, 0)
        kill_all()
        try:
            while True:
                os.wait()
        except ChildProcessError:
            report(status, int(1000 * (usage.ru_utime + usage.ru_stime)), written.read(output))
    if not patient and status in (signal.SIGPROF, signal.SIGKILL):
        break
os._exit(0)
`;
