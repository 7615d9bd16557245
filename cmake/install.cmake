# `cmake --install` and CPack: whatever was built, with files for find_package and pkg-config.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/groundwork)
set(data_folder ${CMAKE_INSTALL_DATADIR}/groundwork)

install(TARGETS groundwork_core EXPORT core)
if(TARGET groundwork_shared)
  install(TARGETS groundwork_shared EXPORT core)
endif()
install(EXPORT core NAMESPACE groundwork:: DESTINATION ${config_folder} FILE groundwork-targets.cmake)
install(DIRECTORY include/groundwork TYPE INCLUDE)
install(DIRECTORY shaders DESTINATION ${data_folder})
install(FILES LICENSE README.md TYPE DOC)

# Each adapter is a component, so that only those who ask for it need its library.
foreach(adapter assimp recast ode)
  if(TARGET groundwork_${adapter})
    install(TARGETS groundwork_${adapter} EXPORT ${adapter})
    install(EXPORT ${adapter} NAMESPACE groundwork:: DESTINATION ${config_folder}
      FILE groundwork-adapter-${adapter}.cmake)
    install(DIRECTORY adapters/${adapter}/include/groundwork TYPE INCLUDE)
  endif()
endforeach()

if(TARGET groundwork)
  install(TARGETS groundwork)
  install(DIRECTORY scenes DESTINATION ${data_folder})
  # The whole release, which the program is part of, has the core as two files too. That needs Node.
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND node \"${PROJECT_SOURCE_DIR}/scripts/amalgamate/write.mjs\"
      \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${data_folder}/two-files\")")
endif()

write_basic_package_version_file(groundwork-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/groundwork-config.cmake ${PROJECT_BINARY_DIR}/groundwork-config-version.cmake
  DESTINATION ${config_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/groundwork.pc.in groundwork.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/groundwork.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_SOURCE_IGNORE_FILES /build/ /\\\\.git/ /node_modules/)
include(CPack)
