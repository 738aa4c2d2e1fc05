@echo off
rem Runs Lineage from a release archive on Windows.
setlocal
set "LINEAGE_JAVA=java"
if defined JAVA_HOME set "LINEAGE_JAVA=%JAVA_HOME%\bin\java"
"%LINEAGE_JAVA%" -XX:MaxRAMPercentage=60 -Dfile.encoding=UTF-8 ^
  -Dsun.misc.unsafe.memory.access=allow -Dslf4j.internal.verbosity=ERROR ^
  -Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider ^
  %LINEAGE_OPTS% -jar "%~dp0..\lineage.jar" %*
exit /b %ERRORLEVEL%
