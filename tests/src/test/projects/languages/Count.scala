import io.github.panampi.mpi.{Mpi, Op}

@main def count(): Unit = Mpi.run(mpi => println("ranks: " + mpi.world.allReduce(1, Op.SUM)))
