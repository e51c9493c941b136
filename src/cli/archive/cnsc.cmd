@echo off
rem Runs CNSC's command line. JAVA_HOME chooses the Java, and CNSC_OPTS adds flags, such as -Xmx2g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
rem Java refuses a second collector, and flags from elsewhere may name one.
set "COLLECTOR=-XX:+UseSerialGC"
if defined CNSC_OPTS set "COLLECTOR="
if defined JAVA_TOOL_OPTIONS set "COLLECTOR="
if defined JDK_JAVA_OPTIONS set "COLLECTOR="
if defined _JAVA_OPTIONS set "COLLECTOR="
"%JAVA%" -XX:MaxRAMPercentage=70 %COLLECTOR% -XX:InlineSmallCode=500 -XX:FreqInlineSize=70 %CNSC_OPTS% -jar "%~dp0..\lib\cnsc-cli.jar" %*
exit /b %ERRORLEVEL%
