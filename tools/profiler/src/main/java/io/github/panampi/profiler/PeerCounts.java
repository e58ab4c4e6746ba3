package io.github.panampi.profiler;

import io.github.panampi.profiler.format.Link;
import java.util.Arrays;
import java.util.List;

/** Messages and bytes by peer. It is kept in pages, since a rank of a large job has few peers among many. */
final class PeerCounts {
    private static final int PAGE = 64;
    private static final long[] EMPTY = {};

    private long[][] pages = {};

    /** Counts a message, unless it has no single peer. */
    void add(int peer, long bytes) {
        if (peer >= 0) {
            int number = peer / PAGE;
            long[] page = number < pages.length && pages[number].length > 0 ? pages[number] : newPage(number);
            page[2 * (peer % PAGE)]++;
            page[2 * (peer % PAGE) + 1] += bytes;
        }
    }

    private long[] newPage(int number) {
        if (number >= pages.length) {
            long[][] more = Arrays.copyOf(pages, number + 1);
            Arrays.fill(more, pages.length, more.length, EMPTY);
            pages = more;
        }
        pages[number] = new long[2 * PAGE];
        return pages[number];
    }

    void addLinks(List<Link> links, int rank, boolean outgoing) {
        long[][] all = pages;
        for (int number = 0; number < all.length; number++) {
            long[] page = all[number];
            for (int i = 0; i < page.length; i += 2) {
                int peer = number * PAGE + i / 2;
                if (page[i] > 0) {
                    links.add(new Link(outgoing ? rank : peer, outgoing ? peer : rank, page[i], page[i + 1]));
                }
            }
        }
    }
}
