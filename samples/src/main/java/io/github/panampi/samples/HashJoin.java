package io.github.panampi.samples;

import static java.util.stream.Collectors.toMap;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Joins orders with their customers, and adds up the sales of each city. Both tables are spread over the ranks. Shuffling
 * them by the customer's name brings the rows that match to one rank, which joins them alone.
 */
public final class HashJoin {
    private static final List<String> CITIES = List.of("Accra", "Bergen", "Cusco", "Hanoi");

    record Customer(String name, String city) {}

    record Order(String customer, long cents) {}

    record Sales(Map<String, Long> byCity) {
        Sales plus(Sales other) {
            other.byCity.forEach((city, cents) -> byCity.merge(city, cents, Long::sum));
            return this;
        }
    }

    private HashJoin() {}

    /** Takes the number of orders (default 400000). There are a tenth as many customers, and some orders have none. */
    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 400_000;
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            List<Customer> customers = share(world, count / 10)
                    .mapToObj(i -> new Customer("customer " + i, CITIES.get(i % CITIES.size())))
                    .toList();
            List<Order> orders = share(world, count)
                    .mapToObj(i -> new Order("customer " + i / 9, i % 1000))
                    .toList();

            Sales here = join(
                    world.shuffle(customers, Codec.of(Customer.class), customer -> owner(world, customer.name)),
                    world.shuffle(orders, Codec.of(Order.class), order -> owner(world, order.customer)));

            world.reduceObject(here, Codec.of(Sales.class), Sales::plus, 0)
                    .ifPresent(all -> System.out.println("Cents by city: " + new TreeMap<>(all.byCity)));
        });
    }

    /** Returns the numbers of the rows that this rank starts with. */
    private static IntStream share(Comm world, int rows) {
        return IntStream.range(0, rows).filter(i -> i % world.size() == world.rank());
    }

    private static int owner(Comm world, String name) {
        return Math.floorMod(name.hashCode(), world.size());
    }

    private static Sales join(List<Customer> customers, List<Order> orders) {
        Map<String, String> cityOf = customers.stream().collect(toMap(Customer::name, Customer::city));
        return new Sales(orders.stream()
                .filter(order -> cityOf.containsKey(order.customer))
                .collect(toMap(order -> cityOf.get(order.customer), Order::cents, Long::sum)));
    }
}
