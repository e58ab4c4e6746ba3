import io.github.panampi.mpi.Mpi
import io.github.panampi.mpi.Op

fun main() = Mpi.run { mpi -> println("ranks: " + mpi.world().allReduce(1, Op.SUM)) }
