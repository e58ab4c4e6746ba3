import io.github.panampi.mpi.*
var mpi = Mpi.open()
IO.println("ranks: " + mpi.world().allReduce(1, Op.SUM))
mpi.close()
/exit
