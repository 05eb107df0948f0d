# Included in Open CASCADE's own build, whose 4,000 small sources spend most of their time on the same headers.
# Those that define nothing private are compiled many as one, and the others get precompiled headers.
function(lariat_hasten_toolkits)
    get_directory_property(folders SUBDIRECTORIES)
    foreach(folder ${folders})
        get_directory_property(toolkits DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        list(REMOVE_ITEM toolkits TKernel) # its sources choose their own parts of windows.h
        foreach(toolkit ${toolkits})
            set_target_properties(${toolkit} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
            target_precompile_headers(${toolkit} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<Standard_Type.hxx$<ANGLE-R>>")
            get_target_property(sources ${toolkit} SOURCES)
            list(FILTER sources INCLUDE REGEX "\\.(c|cxx|cpp)$")
            foreach(source ${sources})
                file(STRINGS ${source} private LIMIT_COUNT 1 REGEX
                    "^[ \t]*(# *define|class|enum|inline|namespace|struct|template|typedef|using) |^ *namespace|^ ?[Ss]tatic|^const [^:(]*=|\\.[gp]xx|windows\\.h")
                if(private OR NOT source MATCHES "xx$")
                    set_source_files_properties(${source} TARGET_DIRECTORY ${toolkit}
                        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
                endif()
            endforeach()
        endforeach()
    endforeach()
endfunction()
cmake_language(DEFER CALL lariat_hasten_toolkits)
