package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Events;
import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.LogReader;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Site.Timing;
import io.github.panampi.tool.CommInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One rank's log, turned into calls and the operations that they start and wait for. */
final class Rank implements Events {
    /** A request of the program's, or a message that a probe has matched. */
    static final class Request {
        final Call maker;
        final @Nullable Communicator comm;
        /** What is in flight. */
        List<Operation> operations = List.of();
        /** The number of a persistent collective among its communicator's, and how often it was started. */
        long collective;

        long round;

        Request(Call maker, @Nullable Communicator comm) {
            this.maker = maker;
            this.comm = comm;
        }
    }

    final int number;
    final LogReader log = new LogReader(this);

    /** The words of the log that the last judgement has left, and those that had newly come before it. */
    int leftUnread;

    int lastFresh;

    /** The latest words, which this judgement need not read. */
    int mayStayUnread;
    /** The calls that the replay has not passed. */
    final ArrayDeque<Call> backlog = new ArrayDeque<>();
    /** The calls that have not returned. */
    final List<Call> open = new ArrayList<>();

    final Map<Long, Request> requests = new LinkedHashMap<>();
    boolean severalThreads;

    /** The calls that have been read, which leaves out those that were skipped as repetitions. */
    int calls;
    /** Since when the rank has done nothing and been unable to, and when it last said so. */
    long stuckSince;

    long stuckUntil;

    @Nullable
    Question question;

    private final Analysis job;
    private int lastFailure;

    Rank(int number, Analysis job) {
        this.number = number;
        this.job = job;
    }

    /** Tells whether the rank is in no call, and has no request in flight. */
    boolean isIdle() {
        for (Request request : requests.values()) {
            if (!request.operations.isEmpty()) {
                return false;
            }
        }
        return open.isEmpty() && backlog.isEmpty();
    }

    @Override
    public void comm(CommInfo comm) {
        job.introduce(comm);
    }

    @Override
    public void began(Site site, Line line, long[] numbers) {
        stuckSince = stuckUntil = job.now;
        Call call = new Call(number, calls++, site, line);
        Communicator comm = job.comm(site.comm());
        switch (site.role()) {
            case MESSAGE, COLLECTIVE, END, MATCH -> make(call, comm, numbers);
            case PROBE -> call.awaits = comm == null ? List.of() : List.of(new Message(call, comm, site, null));
            case MATCHED_RECEIVE -> receiveMatched(call, numbers);
            case START -> start(call, numbers);
            case WAIT_ALL, WAIT_ANY -> await(call, numbers);
            case CANCEL ->
                operations(numbers).forEach(operation -> {
                    if (operation instanceof Message message && !message.out) {
                        message.cancelling = true;
                    }
                });
            case FREE_REQUEST -> free(numbers);
            case FREE_COMM -> job.free(comm);
            case WAIT_FOR_OTHERS, TEST -> {}
        }
        if (site.role() == Role.COLLECTIVE && Site.FREEING.contains(site.function())) {
            job.free(comm);
        }
        open.add(call);
        backlog.add(call);
    }

    private void make(Call call, @Nullable Communicator comm, long[] numbers) {
        if (comm == null) {
            return;
        }
        Site site = call.site;
        Request request = new Request(call, comm);
        if (site.role() == Role.COLLECTIVE || site.role() == Role.END) {
            request.collective = comm.nextCollective(number);
            call.post(comm.arrive(new Meeting.Key(request.collective, 0), call));
        } else if (site.role() == Role.MATCH) {
            post(call, new Message(call, comm, site, null));
        } else if (site.timing() != Timing.PERSISTENT) {
            postMessages(call, call, comm);
        }
        if (site.timing() == Timing.BLOCKING) {
            call.awaits = call.posts;
        } else if (numbers.length > 0) {
            request.operations = site.timing() == Timing.NONBLOCKING ? call.posts : List.of();
            requests.put(numbers[0], request);
        }
    }

    private static void postMessages(Call call, Call maker, Communicator comm) {
        List<Site.Part> parts = maker.site.parts();
        for (int i = 0; i < parts.size(); i++) {
            Message message = new Message(call, comm, maker.site, parts.get(i));
            message.named = maker;
            post(call, message);
        }
    }

    private static void post(Call call, Message message) {
        call.post(message);
        message.comm.mailboxOf(message).post(message);
    }

    private void receiveMatched(Call call, long[] numbers) {
        Request matched = numbers.length == 0 ? null : requests.remove(numbers[0]);
        if (matched != null && matched.operations.getFirst() instanceof Message message) {
            message.part = call.site.parts().getFirst();
            message.named = call;
            Mailbox.compare(message, job.findings);
            if (call.site.timing() == Timing.NONBLOCKING) {
                Request request = new Request(call, matched.comm);
                request.operations = matched.operations;
                requests.put(numbers[0], request);
            }
        }
    }

    private void start(Call call, long[] numbers) {
        for (long each : numbers) {
            Request request = requests.get(each);
            if (request != null && request.comm != null) {
                int before = call.posts.size();
                if (request.collective > 0) {
                    call.post(request.comm.arrive(new Meeting.Key(request.collective, ++request.round), call));
                } else {
                    postMessages(call, request.maker, request.comm);
                }
                request.operations = List.copyOf(call.posts.subList(before, call.posts.size()));
            }
        }
    }

    private void await(Call call, long[] numbers) {
        call.awaits = operations(numbers);
        for (long each : numbers) {
            // Nothing is known of that one, so it may end the wait.
            call.released |= call.site.role() == Role.WAIT_ANY && !requests.containsKey(each);
        }
    }

    private List<Operation> operations(long[] numbers) {
        List<Operation> operations = new ArrayList<>(numbers.length);
        for (long each : numbers) {
            Request request = requests.get(each);
            if (request != null) {
                operations.addAll(request.operations);
            }
        }
        return operations;
    }

    /** A receive that is freed in flight still takes a message, and nobody learns which. */
    private void free(long[] numbers) {
        operations(numbers).forEach(operation -> end(operation, null));
        for (long each : numbers) {
            requests.remove(each);
        }
    }

    @Override
    public void returned(int callNumber, boolean failed, List<Outcome> outcomes) {
        stuckSince = stuckUntil = job.now;
        Call call = open.remove(indexOf(callNumber));
        call.returned = true;
        call.failed = failed;
        if (failed) {
            lastFailure = calls;
        } else if (calls - lastFailure > Analysis.CALLS_TO_RECOVER) {
            job.findings.handled(number);
        }
        Role role = call.site.role();
        if (role == Role.MESSAGE || role == Role.MATCH) {
            endOwn(call, outcomes.isEmpty() ? null : outcomes.getFirst());
        } else {
            outcomes.forEach(this::endRequest);
        }
    }

    private void endOwn(Call call, @Nullable Outcome outcome) {
        boolean blocking = call.site.timing() == Timing.BLOCKING;
        boolean refused =
                call.failed && !(blocking && call.site.parts().stream().anyMatch(part -> !part.out()));
        for (int i = 0; i < call.posts.size(); i++) {
            Message message = (Message) call.posts.get(i);
            if (refused) {
                message.withdrawn = true;
                message.comm.mailboxOf(message).settle(message);
            } else if (blocking) {
                end(message, outcome);
            }
        }
        if (call.site.role() == Role.MATCH && outcome != null && !call.posts.isEmpty()) {
            Request matched = new Request(call, call.posts.getFirst().comm);
            matched.operations = call.posts;
            requests.put(outcome.request(), matched);
        }
    }

    private void endRequest(Outcome outcome) {
        Request request = requests.get(outcome.request());
        if (request != null) {
            request.operations.forEach(operation -> end(operation, outcome));
            request.operations = List.of();
            if (request.maker.site.timing() != Timing.PERSISTENT) {
                requests.remove(outcome.request());
            }
        }
    }

    private void end(Operation operation, @Nullable Outcome outcome) {
        if (operation instanceof Message receive && !receive.out && !receive.complete) {
            receive.complete = true;
            if (outcome != null && outcome.peer() >= 0) {
                receive.peer = outcome.peer();
                receive.tag = outcome.tag();
                receive.arrived = outcome.bytes();
                receive.cancelling = false;
                if (receive.part != null && outcome.bytes() > receive.part.bytes()) {
                    lastFailure = calls;
                }
            } else {
                receive.withdrawn = receive.cancelling;
            }
            receive.comm.mailboxOf(receive).settle(receive);
        }
    }

    private int indexOf(int callNumber) {
        int index = open.size() - 1;
        while (open.get(index).number != callNumber) {
            index--;
        }
        return index;
    }

    @Override
    public void severalThreads() {
        severalThreads = true;
    }

    @Override
    public void located(int call, Line line) {
        open.get(indexOf(call)).line = line;
    }

    @Override
    public void waiting(boolean stuck) {
        stuckUntil = job.now;
        stuckSince = stuck ? stuckSince : job.now;
    }

    @Override
    public void neverAwaited(long request, String when) {
        Request left = requests.get(request);
        if (left != null) {
            job.neverAwaited(left.maker, left.operations, when);
        }
    }

    @Override
    public void mistake(String message) {
        job.findings.mistake(message);
    }

    @Override
    public void leftOpen(String what) {
        job.leftOpen(number, what);
    }

    @Override
    public void asked(Question asked) {
        question = asked;
        stuckSince = stuckUntil = job.now;
    }
}
