# Compiling what is out of date: outputs, records of earlier compiles, depfiles and watching. Nothing here prints.
bspc_add_internal_library(jobs
    build.cpp
    compile_outputs.cpp
    depfile.cpp
    draft.cpp
    engine_files.cpp
    job.cpp
    job_report.cpp
    pointfiles.cpp
    records.cpp
    viewer_process.cpp
    watch.cpp)
target_link_libraries(bspc_jobs PUBLIC bspc::project)
